#pragma once

#include "data/datasets/texts/text_reader.h"
#include "jobs/classifier/class_options.h"
#include "jobs/fine_tuning.h"

namespace lathe {

/// The options of `job: text-classifier`, which fine-tunes a pretrained encoder to give the class
/// of a text.
struct TextClassifierJob {
    static constexpr const char* typeName = "text-classifier";

    RunOptions run;
    Path train;
    Path validation;
    Path test;
    Path corrections;
    double validationFraction = 0.1; ///< of `train`, when the split has no file
    double testFraction = 0;
    TextColumns columns;
    LabelOptions labels;
    EncoderOptions model;
    ClassLoss loss{.smoothing = 0.1};
    TrainingOptions training{.epochs = 8, .dropLast = false};
    ComputeOptions compute;

    void describe(OptionSet& set);
    static JobType type();
};

} // namespace lathe
