#pragma once

#include "base/json.h"

#include <vector>

namespace lathe {

/// The one-versus-rest metrics of one class. A metric whose denominator is 0 is 0.
struct ClassMetrics {
    std::int64_t rows = 0; ///< the support: rows with this class as their label
    double precision = 0;
    double recall = 0;
    double f1 = 0;
};

/// A confusion matrix: counts of rows by their label and their prediction.
class ClassConfusion {
public:
    ClassConfusion() = default;
    explicit ClassConfusion(std::size_t classes) : m_classes(classes), m_counts(classes * classes)
    {
    }

    std::size_t classes() const { return m_classes; }
    void add(std::size_t label, std::size_t prediction, std::int64_t rows = 1);
    std::int64_t count(std::size_t label, std::size_t prediction) const
    {
        return m_counts[label * m_classes + prediction];
    }

    ClassMetrics metricsOf(std::size_t label) const;
    /// The mean F1 of the classes that occur among the labels.
    double macroF1() const { return meanOverPresent(&ClassMetrics::f1); }
    /// The mean recall of the classes that occur among the labels.
    double balancedAccuracy() const { return meanOverPresent(&ClassMetrics::recall); }
    double accuracy() const;

    /// A list of [label, prediction, rows] for the counts that are not 0.
    Json toJson() const;
    /// Reads toJson(). Throws Json::exception for a wrong type, and InputError for a class that is
    /// out of range.
    static ClassConfusion fromJson(const Json& cells, std::size_t classes);

private:
    double meanOverPresent(double ClassMetrics::*metric) const;

    std::size_t m_classes = 0;
    std::vector<std::int64_t> m_counts;
};

} // namespace lathe
