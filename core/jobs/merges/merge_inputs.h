#pragma once

#include "jobs/merges/merges_job.h"
#include "merges/merge_record.h"
#include "runs/run_context.h"

namespace lathe {

/// The tokenized data and base tokenizer of a merges run. The first launch makes the tokenizer and
/// stores it in the run's MergeRecord, where later launches find it.
struct MergeInputs {
    MergeBase base;
    std::vector<TokenizedSentence> training; ///< pair i is at 2 * i and 2 * i + 1
    std::array<Translations, 3> splits;      ///< train is empty; see `training`
    std::array<std::int64_t, 3> leftOut{};   ///< as in MergesData

    MergeInputs(RunContext& run, const MergesJob& job);
};

} // namespace lathe
