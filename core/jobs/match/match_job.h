#pragma once

#include "jobs/model_source.h"
#include "options/shared_options.h"

namespace lathe {

/// The options of `job: match`, which finds the records of two tables that are the same thing, or
/// the duplicates of one.
struct MatchJob {
    static constexpr const char* typeName = "match";

    RunOptions run;
    PairColumns columns; ///< of these, only the tables with their ids, columns and hints
    Path labels;
    Path truth;
    Path previous;
    std::int64_t partRows = 2048;
    ModelSource model; ///< optional
    std::int64_t candidates = 10;
    std::string relation = "auto";
    std::optional<double> threshold;
    std::int64_t encoderPairs = 20'000;
    ComputeOptions compute;

    void describe(OptionSet& set);
    static JobType type();

    bool hasOneTable() const { return columns.rightTable.empty(); }
    bool hasEncoder() const { return !model.source.empty(); }
};

/// How a run's work is cut into steps.
struct MatchSteps {
    static constexpr std::int64_t encoderPartPairs = 1000;

    MatchSteps(const MatchJob& job, std::int64_t records, bool hasLabels);

    std::int64_t searches = 0;
    std::int64_t encoderPairs = 0; ///< at most
    std::int64_t encoderParts = 0;
    std::int64_t total = 0;
};

} // namespace lathe
