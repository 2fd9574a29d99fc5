#pragma once

#include "data/datasets/classification/example_reader.h"
#include "jobs/cross_encoder/threshold_choice.h"
#include "jobs/model_source.h"
#include "models/sidecar/model_kind.h"
#include "options/shared_options.h"

namespace lathe {

/// The options of `job: predict`, which scores a file with a trained model, or embeds its texts.
struct PredictJob {
    static constexpr const char* typeName = "predict";

    RunOptions run;
    Path input;
    PairColumns columns;
    std::vector<ColumnRef> ignore;
    std::optional<ColumnRef> text;
    std::string language; ///< "" detects the language of each sentence
    std::int64_t partRows = 8192;
    ModelSource model{.runsAsItIs = true};
    std::int64_t maxLength = 0; ///< 0 is the model's own
    std::optional<double> threshold;
    ThresholdGoal goal;
    std::string unknownTokens = "auto"; ///< or "skip" or "average"
    ComputeOptions compute;

    void describe(OptionSet& set);
    static JobType type();

    /// Reads which kind of model model.source is. One that has yet to be downloaded is an Encoder.
    KindOfModel modelKind() const;
    /// The threshold that meets `goal`, and what it gives on validation. Nothing without a goal.
    std::optional<OperatingPoint> pointOfGoal(const Path& folder) const;
    /// The input, as a classifier reads it.
    ExampleFile exampleFile() const;
};

/// Runs a predict job whose model has learned merges, which needs no LibTorch.
RunState embedFile(RunContext& run);

} // namespace lathe
