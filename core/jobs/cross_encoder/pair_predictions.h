#pragma once

#include "base/files.h"
#include "base/json.h"
#include "stats/binary.h"

namespace lathe {

/// A label or a prediction in a CSV cell.
inline const char* matchCell(bool isMatch)
{
    return isMatch ? "1" : "0";
}

/// The metrics of a result that follow from the counts.
Json toJson(const Confusion& confusion);

/// A cross-encoder's scores for one split, as in predictions/SPLIT.csv.
struct PairPredictions {
    std::vector<std::int64_t> rows; ///< in the data file, from 0
    std::vector<Scored> scored;

    void write(const Path& file, double threshold) const;
    /// Throws InputError with the line for a damaged file.
    static PairPredictions read(const Path& file);
};

} // namespace lathe
