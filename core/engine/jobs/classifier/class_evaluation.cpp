#include "engine/jobs/classifier/class_evaluation.h"

#include "engine/jobs/classifier/classify.h"
#include "jobs/run_model.h"

#include <numeric>

namespace lathe {

/// A split as the model classified it.
struct ClassEvaluation::Measured {
    ClassPredictions predictions;
    ClassConfusion confusion;
    double loss = 0;

    Json metrics() const
    {
        Json all = overallMetrics(confusion);
        all["loss"] = loss;
        return all;
    }
};

ClassEvaluation::ClassEvaluation(std::vector<Split> splits, std::vector<std::string> labelNames,
                                 std::size_t classes, const ClassLoss& loss, at::Device device)
    : m_trainingLabels(splits[0].examples.size()), m_examples(splits.size()),
      m_overlaps(splits.size()), m_labelNames(std::move(labelNames)), m_smoothing(loss.smoothing),
      m_classWeights(loss.weightsFor(splits[0].examples, classes)),
      m_classWeightsOnDevice(at::tensor(m_classWeights).to(device))
{
    std::ranges::transform(splits[0].examples, m_trainingLabels.begin(), &LabelledExample::label);
    const TrainedInputs training(std::move(splits[0].keys));
    for (std::size_t i = 1; i < splits.size(); ++i) {
        m_examples[i] = std::move(splits[i].examples);
        for (const std::uint64_t key : splits[i].keys)
            m_overlaps[i].push_back(training.contains(key));
    }
}

std::vector<double> ClassEvaluation::weightsByClass(std::span<const std::size_t> rows) const
{
    std::vector<double> sums(m_classWeights.size());
    for (const std::size_t row : rows)
        sums[m_trainingLabels[row]] += m_classWeights[m_trainingLabels[row]];
    const double even = std::reduce(sums.begin(), sums.end()) / static_cast<double>(sums.size());
    for (double& sum : sums)
        sum += m_smoothing * (even - sum);
    return sums;
}

at::Tensor ClassEvaluation::summedLoss(const at::Tensor& logits, const at::Tensor& labels) const
{
    // A row keeps its own class's weight. LibTorch would weigh the smoothed part by the others',
    // and so pull every row towards the rare classes.
    const at::Tensor losses =
        at::cross_entropy_loss(logits, labels, {}, at::Reduction::None, -100, m_smoothing);
    return (losses * m_classWeightsOnDevice.index_select(0, labels)).sum();
}

ClassEvaluation::Measured ClassEvaluation::measure(std::size_t split, const at::Tensor& scores,
                                                   const std::vector<bool>& leftOut) const
{
    const std::vector<ClassPrediction> all = likeliestClasses(scores, m_examples[split]);
    Measured result{{m_labelNames, {}}};
    const auto logProbability = scores.accessor<double, 2>();
    double total = 0;
    for (std::int64_t row = 0; row < scores.size(0); ++row) {
        if (!leftOut.empty() && leftOut[row])
            continue;
        result.predictions.rows.push_back(all[row]);
        if (const std::int32_t label = m_examples[split][row].label; label < scores.size(1)) {
            result.loss -= m_classWeights[label] * logProbability[row][label];
            total += m_classWeights[label];
        }
    }
    result.confusion = result.predictions.confusion();
    result.loss /= total > 0 ? total : 1;
    return result;
}

Validation ClassEvaluation::validate(const LogProbabilities& score)
{
    const Measured split = measure(1, score(1, {}));
    m_validated = split.predictions;
    const auto isConstant = [&](auto field) {
        const auto [least, most] = std::ranges::minmax(split.predictions.rows, {}, field);
        return least.*field == most.*field;
    };
    return {.score = split.confusion.macroF1(),
            .loss = split.loss,
            .metrics = split.metrics(),
            .details = {{"classes", m_labelNames}, {"confusion", split.confusion.toJson()}},
            .isCollapsed =
                isConstant(&ClassPrediction::prediction) && !isConstant(&ClassPrediction::label)};
}

void ClassEvaluation::saveValidation(const Path& checkpoint) const
{
    m_validated.write(checkpoint / checkpointPredictionsFileName);
}

Json ClassEvaluation::finish(const RunContext& run, const LogProbabilities& score) const
{
    Json result;
    for (std::size_t i = 1; i < m_examples.size(); ++i) {
        const char* name = i == 1 ? "validation" : "test";
        const at::Tensor scores = score(i, run.cancellable());
        const Measured split = measure(i, scores);
        if (run.place().isRankZero())
            split.predictions.write(run.folder().predictionsFile(name));
        result[name] = split.metrics();
        result[name]["classes"] = metricsByClass(split.confusion, m_labelNames);
        if (const auto shared = std::ranges::count(m_overlaps[i], true); shared > 0) {
            Json& overlap = result[name]["overlap"] = {{"rows", shared}};
            if (shared < std::ssize(m_overlaps[i]))
                overlap["without"] = measure(i, scores, m_overlaps[i]).metrics();
        }
    }
    return result;
}

} // namespace lathe
