#pragma once

#include "compare/verdict.h"
#include "jobs/evaluated_rows.h"

namespace lathe {

/// One of the two runs of a verdict, with the means to read its files, wherever they are.
struct VerdictSide {
    RunSummary run;
    /// As EvaluatedRows::read().
    std::function<EvaluatedRows(const std::string& split)> readRows;
    /// Hashes the data file that those rows name.
    std::function<std::string(const Path& file)> hashData;
};

/// As compareRuns(), for runs that need not be on this machine.
RunVerdict compareSides(const VerdictSide& firstSide, const VerdictSide& secondSide,
                        std::int64_t seed, const Progress& progress);

/// Compares two groups of runs that differ only in their seed. One must have several.
RunVerdict compareSeedGroups(const std::array<std::vector<VerdictSide>, 2>& groups,
                             std::int64_t seed, const Progress& progress);

/// Keeps only the first `mostRows` fixed rows, and as many broken ones.
void limitChangedRows(RunVerdict& verdict, std::uint64_t mostRows);

} // namespace lathe
