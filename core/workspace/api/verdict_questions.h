#pragma once

#include "compare/verdict.h"
#include "jobs/evaluated_rows.h"

namespace lathe {

class Workspace;

// Questions for Workspace::inspect() that give a verdict on runs of two workspaces.

/// About a megabyte of what EvaluatedRows::read() gives.
struct ReadEvaluatedRows {
    static constexpr const char* name = "read-evaluated-rows";
    struct Answer {
        EvaluatedRows page;
        std::uint64_t total = 0; ///< rows in the split
    };

    Path run; ///< its folder
    std::string split;
    std::uint64_t first = 0;
};

/// The SHA-256 of a data file.
struct HashDataFile {
    static constexpr const char* name = "hash-data-file";
    using Answer = std::string;

    Path file;
};

/// A run, and the workspace that has it.
struct PlacedRun {
    std::shared_ptr<Workspace> workspace;
    RunSummary run; ///< a verdict uses the name that it has here
};

/// As Workspace::compare(), for runs of one workspace or of two. The rows of two are fetched into
/// memory and compared here; no file is written.
RunVerdict compareAnywhere(const PlacedRun& first, const PlacedRun& second, std::uint64_t mostRows,
                           const Progress& progress);

} // namespace lathe
