#include "engine/jobs/classifier/classify.h"

#include "base/strings.h"
#include "data/datasets/classification/example_cells.h"

namespace lathe {

std::vector<ClassPrediction> likeliestClasses(const at::Tensor& logProbabilities,
                                              const std::vector<LabelledExample>& examples)
{
    const std::int64_t classes = logProbabilities.size(1);
    const double* row = logProbabilities.const_data_ptr<double>();
    std::vector<ClassPrediction> predictions;
    predictions.reserve(examples.size());
    for (const LabelledExample& example : examples) {
        const double* best = std::max_element(row, row + classes);
        predictions.push_back(
            {example.row, example.label, static_cast<std::int32_t>(best - row), std::exp(*best)});
        row += classes;
    }
    return predictions;
}

TrainedClassifier::TrainedClassifier(const Path& folder, Runtime started)
    : runtime(std::move(started)), model(ClassifierModel::read(folder)),
      weights(loadNetworkWeights(model.network, runtime.device, folder))
{
}

at::Tensor TrainedClassifier::logProbabilities(const ExampleSet& set,
                                               const Progress& progress) const
{
    return Network(model.network, weights, runtime, 0)
        .logProbabilities({set, model.features, model.schema, model.network, runtime.device},
                          progress);
}

ClassAnswer TrainedClassifier::classify(const std::vector<std::string>& cells) const
{
    const ExampleSchema& schema = model.schema;
    if (cells.size() != schema.inputs.size())
        throw InputError(
            msg("The model needs one value for each of %1.", quotedList(schema.inputNames())));
    CellParser parser(schema);
    ExampleSet set;
    parser.add(std::vector<std::string_view>(cells.begin(), cells.end()), set,
               schema.windows.has_value());
    const at::Tensor scores = logProbabilities(set, {});
    const double* first = scores.const_data_ptr<double>();
    return {model.classes, {first, first + scores.numel()}, parser.warnings(msg("The input"))};
}

Probes probeClassifier(const ClassifierModel& model, NamedTensors weights, Probes probes)
{
    for (auto& [name, weight] : weights)
        weight = weight.detach().cpu();
    const TrainedClassifier classifier(model, std::move(weights));
    for (Probe& probe : probes) {
        std::vector<std::string> cells = probe.values;
        cells.resize(model.schema.inputs.size());
        probe.scores = classifier.classify(cells).logProbabilities;
    }
    return probes;
}

} // namespace lathe
