#pragma once

#include "base/progress.h"

#include <span>
#include <vector>

namespace lathe {

/// One row's label and two models' predictions for it, as class indices.
struct PairedRow {
    std::int32_t label = 0;
    std::int32_t first = 0;
    std::int32_t second = 0;
};

enum class PairedMetric {
    F1,      ///< with class 1 as the positive class
    MacroF1, ///< over the classes that the rows have
    Accuracy
};

/// The counts of each class that a PairedMetric is computed from.
class ClassTotals {
public:
    explicit ClassTotals(std::size_t classes)
        : m_right(classes), m_labelled(classes), m_predicted(classes)
    {
    }

    void add(std::int32_t label, std::int32_t prediction, double rows)
    {
        m_labelled[label] += rows;
        m_predicted[prediction] += rows;
        m_right[label] += label == prediction ? rows : 0;
    }
    double metric(PairedMetric which) const;

private:
    std::vector<double> m_right;
    std::vector<double> m_labelled;
    std::vector<double> m_predicted;
};

/// How the second of two models differs from the first on the same rows.
struct PairedTest {
    enum class Verdict { Better, Worse, CannotTell };

    double first = 0;
    double second = 0;
    double lower = 0; ///< with `upper`, the 95% percentile interval of second - first
    double upper = 0;
    std::int64_t resamples = 0;
    std::int64_t fixed = 0;  ///< rows that only the second gets right
    std::int64_t broken = 0; ///< rows that only the first gets right
    double mcNemar = 1;      ///< the exact two-sided p-value

    Verdict verdict() const;
};

/// A paired bootstrap and McNemar's test. It resamples whole rows 10,000 times, or 2,000 times
/// beyond 20,000 rows.
PairedTest pairedTest(std::span<const PairedRow> rows, PairedMetric metric, std::int64_t seed,
                      const Progress& progress);

} // namespace lathe
