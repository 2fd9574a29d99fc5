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

/// Whether the runs are two, or two groups of seeds.
bool allowsVerdict(std::span<const RunSummary> runs);

/// As Workspace::compare(), for any runs that allowsVerdict(), of one workspace or of several. Rows
/// that one workspace cannot compare are fetched into memory; no file is written.
RunVerdict compareAnywhere(const std::vector<PlacedRun>& runs, std::int64_t seed,
                           std::uint64_t mostRows, const Progress& progress);

} // namespace lathe
