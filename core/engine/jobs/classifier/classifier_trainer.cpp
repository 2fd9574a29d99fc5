#include "engine/jobs/classifier/classifier_trainer.h"

#include "engine/jobs/classifier/classify.h"
#include "engine/models/fused_mlp.h"
#include "engine/training/training_loop.h"
#include "jobs/classifier/classifier_data.h"
#include "models/architectures/model_folder.h"
#include "models/sidecar/model_sidecar.h"

namespace lathe {
namespace {

/// A split as the model classified it.
struct ClassifiedSplit {
    ClassPredictions predictions;
    ClassConfusion confusion;
    double loss = 0;

    Json metrics() const
    {
        return {{"macro_f1", confusion.macroF1()},
                {"accuracy", confusion.accuracy()},
                {"balanced_accuracy", confusion.balancedAccuracy()},
                {"loss", loss}};
    }

    Json metricsByClass() const
    {
        Json list = Json::array();
        for (std::size_t i = 0; i < confusion.classes(); ++i) {
            const ClassMetrics own = confusion.metricsOf(i);
            list.push_back({{"class", predictions.classes[i]},
                            {"rows", own.rows},
                            {"precision", own.precision},
                            {"recall", own.recall},
                            {"f1", own.f1}});
        }
        return list;
    }
};

class ClassifierTrainer : public AutogradTrainer {
public:
    ClassifierTrainer(const RunContext& run, const ClassifierJob& job, const Runtime& runtime)
        : m_run(run), m_runtime(runtime), m_dropout(job.dropout)
    {
        ClassifierData data = ClassifierData::reread(job, run.fingerprint(), run.cancellable());
        m_model = {data.shapeFor(job), data.classes.names(), data.schema,
                   data.unfittedFeatures(job)};
        if (job.training.startFrom.empty())
            m_model.features.fit(data.schema, data.train());
        else
            m_model.features = ClassifierModel::read(job.training.startFrom).features;
        m_labelNames = data.labelNames;
        m_overlaps = data.overlapWithTraining();
        m_classWeights = job.classWeights(data.train().labels(), data.classes.size());
        m_classWeightsOnDevice = at::tensor(m_classWeights).to(runtime.device);
        for (ClassifierData::Split& split : data.splits)
            m_splits.emplace_back(std::exchange(split.set, {}), m_model.features, data.schema,
                                  m_model.network, runtime.device);
        m_weights = newNetworkWeights(m_model.network, runtime.device, job.run.seed);
        for (const auto& [name, weight] : m_weights)
            weight.requires_grad_(true);
        if (FusedMlp::suits(m_model.network, runtime))
            m_fused.emplace(m_model.network, m_weights, runtime.threads, job.dropout);
    }

    const NamedTensors& weights() const override { return m_weights; }
    std::int64_t trainingRows() const override { return std::ssize(m_splits[0].examples()); }
    std::string mainMetric() const override { return "macro_f1"; }

    double totalWeight(std::span<const std::size_t> rows) const override
    {
        double total = 0;
        for (const std::size_t row : rows)
            total += m_classWeights[m_splits[0].examples()[row].label];
        return total;
    }

    at::Tensor loss(std::span<const std::size_t> rows, std::int64_t) override
    {
        const Network network(m_model.network, m_weights, m_runtime, m_dropout);
        return at::cross_entropy_loss(network.logits(m_splits[0].batch(rows)),
                                      m_splits[0].labels(rows), m_classWeightsOnDevice,
                                      at::Reduction::Sum);
    }

    at::Tensor addGradients(std::span<const std::size_t> rows, std::int64_t step,
                            double factor) override
    {
        if (!m_fused)
            return AutogradTrainer::addGradients(rows, step, factor);
        return at::scalar_tensor(m_fused->addGradients(m_splits[0], rows, m_classWeights, factor));
    }

    Validation validate() override
    {
        const ClassifiedSplit split = measure(m_splits[1], logProbabilities(m_splits[1], {}));
        return {.score = split.confusion.macroF1(),
                .loss = split.loss,
                .metrics = split.metrics(),
                .details = {{"classes", m_labelNames}, {"confusion", split.confusion.toJson()}}};
    }

    void saveModel(const Path& folder, ModelSidecar& sidecar) const override
    {
        saveTensors(folder / weightsFileName, m_weights);
        m_model.write(folder);
        sidecar.fields = m_model.schema.inputNames();
        sidecar.classes = m_model.classes;
        sidecar.scaling = m_model.features.scaling;
        sidecar.probes =
            probeClassifier(m_model, m_weights, rowProbes(m_model.schema, m_model.features));
    }

    Json finish(const Validation&) override
    {
        Json result;
        for (std::size_t i = 1; i < m_splits.size(); ++i) {
            const char* name = i == 1 ? "validation" : "test";
            const at::Tensor scores = logProbabilities(m_splits[i], m_run.cancellable());
            const ClassifiedSplit split = measure(m_splits[i], scores);
            if (m_runtime.ranks.isRankZero())
                split.predictions.write(m_run.folder().predictionsFile(name));
            result[name] = split.metrics();
            result[name]["classes"] = split.metricsByClass();
            if (const auto shared = std::ranges::count(m_overlaps[i], true); shared > 0) {
                Json& overlap = result[name]["overlap"] = {{"rows", shared}};
                if (shared < std::ssize(m_overlaps[i]))
                    overlap["without"] = measure(m_splits[i], scores, m_overlaps[i]).metrics();
            }
        }
        return result;
    }

private:
    at::Tensor logProbabilities(const ExampleTensors& split, const Progress& progress) const
    {
        return Network(m_model.network, m_weights, m_runtime, 0).logProbabilities(split, progress);
    }

    /// Computes a split's predictions and loss, without the rows marked in `leftOut` (may be
    /// empty).
    ClassifiedSplit measure(const ExampleTensors& split, const at::Tensor& scores,
                            const std::vector<bool>& leftOut = {}) const
    {
        const std::vector<ClassPrediction> all = likeliestClasses(scores, split.examples());
        ClassifiedSplit result{{m_labelNames, {}}};
        const auto logProbability = scores.accessor<double, 2>();
        double total = 0;
        for (std::int64_t row = 0; row < scores.size(0); ++row) {
            if (!leftOut.empty() && leftOut[row])
                continue;
            result.predictions.rows.push_back(all[row]);
            if (const std::int32_t label = split.examples()[row].label; label < scores.size(1)) {
                result.loss -= m_classWeights[label] * logProbability[row][label];
                total += m_classWeights[label];
            }
        }
        result.confusion = result.predictions.confusion();
        result.loss /= total > 0 ? total : 1;
        return result;
    }

    const RunContext& m_run;
    const Runtime& m_runtime;
    double m_dropout;
    ClassifierModel m_model;
    std::vector<std::string> m_labelNames;
    std::vector<float> m_classWeights;
    at::Tensor m_classWeightsOnDevice;
    std::vector<ExampleTensors> m_splits;      ///< as in ClassifierData
    std::vector<std::vector<bool>> m_overlaps; ///< for each split, the rows also in training
    NamedTensors m_weights;
    std::optional<FusedMlp> m_fused;
};

} // namespace

RunState trainClassifier(RunContext& run)
{
    const auto job = run.job().as<ClassifierJob>();
    const Runtime runtime = Runtime::join(run, job.compute, Runtime::Model::Small);
    ClassifierTrainer trainer(run, job, runtime);
    return TrainingLoop(run, trainer, runtime, job.training, job.compute, job.run.seed).run();
}

} // namespace lathe
