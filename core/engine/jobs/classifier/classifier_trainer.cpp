#include "engine/jobs/classifier/classifier_trainer.h"

#include "engine/jobs/classifier/class_evaluation.h"
#include "engine/jobs/classifier/classify.h"
#include "engine/models/fused_mlp.h"
#include "engine/training/training_loop.h"
#include "jobs/classifier/classifier_data.h"
#include "models/architectures/model_folder.h"
#include "models/sidecar/model_sidecar.h"

namespace lathe {
namespace {

class ClassifierTrainer : public AutogradTrainer {
public:
    ClassifierTrainer(const RunContext& run, const ClassifierJob& job, const Runtime& runtime)
        : m_run(run), m_job(job), m_runtime(runtime)
    {
        ClassifierData data = ClassifierData::reread(job, run.fingerprint(), run.cancellable());
        m_model = {data.shapeFor(job), data.classes.names(), data.schema,
                   data.unfittedFeatures(job)};
        if (job.training.startFrom.empty())
            m_model.features.fit(data.schema, data.train());
        else
            m_model.features = ClassifierModel::read(job.training.startFrom).features;
        std::vector<ClassEvaluation::Split> labelled;
        labelled.reserve(data.splits.size());
        for (const ClassifierData::Split& split : data.splits)
            labelled.push_back({split.set.examples, split.set.inputKeys()});
        m_evaluation.emplace(std::move(labelled), data.labelNames, data.classes.size(), job.loss,
                             runtime.device);
        for (ClassifierData::Split& split : data.splits)
            m_splits.emplace_back(std::exchange(split.set, {}), m_model.features, data.schema,
                                  m_model.network, runtime.device);
        m_weights = newNetworkWeights(m_model.network, runtime.device, job.run.seed);
        for (const auto& [name, weight] : m_weights)
            weight.requires_grad_(!name.starts_with("rocket."));
        if (FusedMlp::suits(m_model.network, runtime) && job.loss.smoothing == 0)
            m_fused.emplace(m_model.network, m_weights, runtime.threads, job.dropout);
    }

    const NamedTensors& weights() const override { return m_weights; }
    std::int64_t trainingRows() const override { return std::ssize(m_splits[0].examples()); }
    std::string mainMetric() const override { return "macro_f1"; }

    double averagedFraction() const override { return m_job.averaging.fraction; }

    void startFrom(std::int64_t step) override
    {
        if (!m_model.network.isRocket())
            return;
        if (step == 0 && m_job.training.startFrom.empty())
            drawRocket();
        m_rocket = std::make_shared<const RocketFeatures>(m_weights, m_model.network.inputs);
        m_rocket->keepIn(m_splits[0]);
        if (m_splits[0].keptFeatures.defined())
            m_rocket->keepIn(m_splits[1]);
    }

    std::vector<double> weightsByClass(std::span<const std::size_t> rows) const override
    {
        return m_evaluation.value().weightsByClass(rows);
    }

    at::Tensor loss(std::span<const std::size_t> rows, std::int64_t step) override
    {
        const Network network(m_model.network, m_weights, m_runtime, m_job.dropout, m_rocket);
        return m_evaluation.value().summedLoss(
            network.logits(m_splits[0], rows, {m_job.crop, m_job.run.seed, step}),
            m_splits[0].labels(rows));
    }

    at::Tensor addGradients(std::span<const std::size_t> rows, std::int64_t step,
                            double factor) override
    {
        if (!m_fused)
            return AutogradTrainer::addGradients(rows, step, factor);
        return at::scalar_tensor(
            m_fused->addGradients(m_splits[0], rows, m_evaluation.value().classWeights(), factor));
    }

    Validation validate() override { return m_evaluation.value().validate(scorer()); }

    void saveValidation(const Path& checkpoint, const Validation&) const override
    {
        m_evaluation.value().saveValidation(checkpoint);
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

    Json finish(const Validation&) override { return m_evaluation.value().finish(m_run, scorer()); }

private:
    void drawRocket()
    {
        if (m_runtime.ranks.isRankZero())
            fitRocket(m_weights, m_splits[0], m_evaluation.value().classWeights(), m_job.run.seed);
        for (const auto& [name, weight] : m_weights)
            m_runtime.ranks.copyFromRankZero(weight);
    }

    ClassEvaluation::LogProbabilities scorer() const
    {
        return [this](std::size_t split, const Progress& progress) {
            return Network(m_model.network, m_weights, m_runtime, 0, m_rocket)
                .logProbabilities(m_splits[split], progress);
        };
    }

    const RunContext& m_run;
    const ClassifierJob& m_job;
    const Runtime& m_runtime;
    ClassifierModel m_model;
    std::optional<ClassEvaluation> m_evaluation;
    std::vector<ExampleTensors> m_splits; ///< as in ClassifierData
    NamedTensors m_weights;
    std::optional<FusedMlp> m_fused;
    std::shared_ptr<const RocketFeatures> m_rocket;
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
