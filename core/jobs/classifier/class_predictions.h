#pragma once

#include "stats/classes.h"

namespace lathe {

/// A classifier's prediction for one example.
struct ClassPrediction {
    std::int64_t row = 0; ///< in the data file, from 0
    std::int32_t label = 0;
    std::int32_t prediction = 0;
    double score = 0; ///< the probability of the prediction
};

/// A class in a CSV cell: a number as it is, and text so that it is never taken for a formula.
std::string classCell(const std::string& name);

/// The metrics of a result, for all classes together and for each.
Json overallMetrics(const ClassConfusion& confusion);
Json metricsByClass(const ClassConfusion& confusion, const std::vector<std::string>& classes);

/// The predictions of one split, as in predictions/SPLIT.csv.
struct ClassPredictions {
    std::vector<std::string> classes;
    std::vector<ClassPrediction> rows;

    ClassConfusion confusion() const;
    void write(const Path& file) const;
    /// Throws InputError with the line for a damaged file.
    static ClassPredictions read(const Path& file, std::vector<std::string> classes);
};

} // namespace lathe
