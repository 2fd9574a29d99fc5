#pragma once

#include "jobs/model_source.h"
#include "jobs/shared_options.h"

namespace lathe {

/// Fine-tunes a pretrained encoder to give the probability that two records match.
struct CrossEncoderJob {
    static constexpr const char* typeName = "cross-encoder";

    RunOptions run;
    Path train;
    Path validation;
    Path test;
    double validationFraction = 0.1; ///< of `train`, when there is no validation file
    PairColumns columns;
    ModelSource model;
    std::int64_t maxLength = 128;
    double dropout = 0.1;
    bool freezeEmbeddings = false;
    double swapProbability = 0.5;
    TrainingOptions training{.epochs = 4};
    ComputeOptions compute;

    void describe(OptionSet& set);
    static JobType type();

    /// A fork needs nothing of its base model: its start has the tokenizer too.
    ModelSource startingModel() const
    {
        return training.startFrom.empty() ? model : ModelSource{training.startFrom};
    }
};

} // namespace lathe
