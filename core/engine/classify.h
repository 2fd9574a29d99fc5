#pragma once

#include "engine/network.h"
#include "jobs/classifier_model.h"
#include "runs/class_predictions.h"

namespace lathe {

/// From Network::logProbabilities() of those examples.
std::vector<ClassPrediction> likeliestClasses(const at::Tensor& logProbabilities,
                                              const std::vector<LabelledExample>& examples);

/// A classifier's folder, ready to use.
struct TrainedClassifier {
    TrainedClassifier(const Path& folder, const ComputeOptions& compute);

    /// Of examples as they were read.
    at::Tensor logProbabilities(const ExampleSet& set, const Progress& progress) const;

    Runtime runtime;
    ClassifierModel model;
    NamedTensors weights;
};

} // namespace lathe
