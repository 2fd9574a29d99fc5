#pragma once

#include "jobs/model_source.h"
#include "jobs/shared_options.h"

namespace lathe {

/// Scores a file of pairs with a trained cross-encoder.
struct PredictJob {
    static constexpr const char* typeName = "predict";

    RunOptions run;
    Path input;
    PairColumns columns;
    std::int64_t partRows = 8192;
    ModelSource model;
    std::int64_t maxLength = 0; ///< 0 is the model's own
    std::optional<double> threshold;
    ComputeOptions compute;

    void describe(OptionSet& set);
    static JobType type();
};

} // namespace lathe
