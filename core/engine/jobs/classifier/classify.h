#pragma once

#include "engine/models/network.h"
#include "jobs/classifier/class_predictions.h"
#include "jobs/classifier/classifier_model.h"
#include "models/sidecar/probes.h"

namespace lathe {

/// Each example's top class and its probability, from the output of Network::logProbabilities().
std::vector<ClassPrediction> likeliestClasses(const at::Tensor& logProbabilities,
                                              const std::vector<LabelledExample>& examples);

/// What a classifier says about one example.
struct ClassAnswer {
    std::vector<std::string> classes;
    std::vector<double> logProbabilities;
    std::vector<Message> warnings;
};

/// A trained classifier, loaded for inference.
struct TrainedClassifier {
    TrainedClassifier(const Path& folder, Runtime started);
    /// Wraps weights that are already on the CPU, and computes in fp32.
    TrainedClassifier(ClassifierModel trained, NamedTensors values)
        : model(std::move(trained)), weights(std::move(values))
    {
    }

    /// [examples, classes]. `set` holds raw examples; the model's feature scaling is applied here.
    at::Tensor logProbabilities(const ExampleSet& set, const Progress& progress) const;
    /// `cells` has one text for each of the model's input columns.
    ClassAnswer classify(const std::vector<std::string>& cells) const;

    Runtime runtime;
    ClassifierModel model;
    NamedTensors weights;
};

/// Runs a classifier's probes, in fp32 on the CPU whatever device the weights are on.
Probes probeClassifier(const ClassifierModel& model, NamedTensors weights, Probes probes);

} // namespace lathe
