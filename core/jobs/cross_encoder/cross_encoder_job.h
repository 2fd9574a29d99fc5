#pragma once

#include "data/datasets/pairs/token_pairs.h"
#include "jobs/fine_tuning.h"

namespace lathe {

/// The options of `job: cross-encoder`, which fine-tunes a pretrained encoder to give the
/// probability that two records match.
struct CrossEncoderJob {
    static constexpr const char* typeName = "cross-encoder";

    RunOptions run;
    Path train;
    Path validation;
    Path test;
    Path corrections;
    double validationFraction = 0.1; ///< of `train`, when there is no validation file
    PairColumns columns;
    EncoderOptions model;
    std::optional<bool> joinsCodes; ///< by default where it helps
    double swapProbability = 0.5;
    TrainingOptions training{.epochs = 4};
    ComputeOptions compute;

    void describe(OptionSet& set);
    static JobType type();

    /// The fields by which a long pair is truncated; see Truncation.
    std::vector<std::string> cutFields() const
    {
        return run.rules == DataRules::Current ? columns.fields : std::vector<std::string>();
    }
    /// For a job that has been prepared.
    Truncation truncation() const
    {
        return {static_cast<std::size_t>(model.maxLength.value()), cutFields(), joinsCodes == true};
    }
};

Example businessRecordsExample();

} // namespace lathe
