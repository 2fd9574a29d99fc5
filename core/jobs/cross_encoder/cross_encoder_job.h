#pragma once

#include "jobs/model_source.h"
#include "options/shared_options.h"

namespace lathe {

/// The options of `job: cross-encoder`, which fine-tunes a pretrained encoder to give the
/// probability that two records match.
struct CrossEncoderJob {
    static constexpr const char* typeName = "cross-encoder";

    RunOptions run;
    Path train;
    Path validation;
    Path test;
    double validationFraction = 0.1; ///< of `train`, when there is no validation file
    PairColumns columns;
    ModelSource model;
    std::optional<std::int64_t> maxLength; ///< by default it follows the data
    std::optional<double> dropout;         ///< by default the model's own
    bool freezeEmbeddings = false;
    double swapProbability = 0.5;
    TrainingOptions training{.epochs = 4};
    ComputeOptions compute;

    void describe(OptionSet& set);
    static JobType type();

    /// The model whose weights and tokenizer training starts from. For a fork that is
    /// training.start_from, so its base model is not needed.
    ModelSource startingModel() const
    {
        ModelSource source = training.startFrom.empty() ? model : ModelSource{training.startFrom};
        source.rules = run.rules;
        return source;
    }

    /// The fields by which a long pair is truncated; see Truncation.
    std::vector<std::string> cutFields() const
    {
        return run.rules == DataRules::Current ? columns.fields : std::vector<std::string>();
    }
};

Example businessRecordsExample();

} // namespace lathe
