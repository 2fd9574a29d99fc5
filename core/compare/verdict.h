#pragma once

#include "scheduler/run_summary.h"
#include "stats/seeds.h"

namespace lathe {

/// A row that one run gets right and the other wrong.
struct ChangedRow {
    std::int64_t row = 0;
    bool isFixed = false; ///< the second run gets it right
    std::string label;
    std::array<std::string, 2> predictions;
    std::array<double, 2> scores{};
    std::array<std::vector<std::string>, 2>
        texts; ///< as each run read it; none if the data is gone
};

/// Whether the second of two runs, or of two groups of seeds, is really better than the first.
struct RunVerdict {
    std::string split;
    std::string metric;
    std::int64_t rows = 0;
    std::optional<PairedTest> test;
    Message words; ///< the verdict, or why there is none
    std::vector<Message> notes;
    std::vector<ChangedRow> changed; ///< the fixed rows, then the broken ones
    std::optional<SeedsTest> seeds;  ///< in place of `test`, for two groups of seeds

    std::optional<PairedTest::Verdict> outcome() const;
    /// The verdict as the command line prints it.
    Json toJson() const;
    /// The metrics behind the verdict, in a few sentences.
    Message evidence() const;
};

/// Compares two runs with a paired test: on the test split if both have one, else on validation.
RunVerdict compareRuns(const RunSummary& first, const RunSummary& second, std::int64_t seed,
                       const Progress& progress);

} // namespace lathe
