#pragma once

#include "base/files.h"
#include "stats/binary.h"

namespace lathe {

/// The scores of one split, as in predictions/SPLIT.csv.
struct Predictions {
    std::vector<std::int64_t> rows; ///< in the data file, from 0
    std::vector<Scored> scored;

    void write(const Path& file, double threshold) const;
    /// Throws InputError with the line for a damaged file.
    static Predictions read(const Path& file);
};

} // namespace lathe
