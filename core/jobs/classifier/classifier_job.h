#pragma once

#include "data/datasets/classification/schema_detection.h"
#include "jobs/classifier/class_options.h"
#include "jobs/weight_averaging.h"
#include "models/architectures/network_shape.h"
#include "options/job.h"
#include "options/shared_options.h"

namespace lathe {

/// The options of `job: classifier`, which trains a small network on rows, series or windows.
struct ClassifierJob {
    static constexpr const char* typeName = "classifier";

    /// A split's data file, and its separate file of labels if it has one.
    struct Source {
        Path file;
        Path labels;
    };

    RunOptions run;
    Source train;
    Source validation;
    Source test;
    Path corrections;
    double validationFraction = 0.1; ///< of `train`, when the split has no file
    double testFraction = 0;
    bool dropDuplicates = false;
    LabelOptions labels;
    ExampleColumns columns;
    NetworkShape network;
    std::string scaling = "robust";
    std::optional<std::int64_t> bins;
    std::string shapes = "auto";
    double dropout = 0.1;
    ClassLoss loss;
    double crop = 0; ///< the largest fraction that a training sequence loses
    WeightAveraging averaging;
    TrainingOptions training{.epochs = 60,
                             .batchSize = 512,
                             .learningRate = 1e-3,
                             .weightDecay = 1e-4,
                             .warmup = 0.05,
                             .patience = 8,
                             .dropLast = false,
                             .schedule = "cosine",
                             .decayBiases = true,
                             .minGain = 1e-4,
                             .ties = "auto"};
    ComputeOptions compute;

    void describe(OptionSet& set);
    static JobType type();
};

Example telemetryExample();

} // namespace lathe
