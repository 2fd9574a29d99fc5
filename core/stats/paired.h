#pragma once

#include "base/progress.h"

#include <span>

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
