#include "engine/jobs/merges/merges_engine.h"

#include "base/numbers.h"
#include "engine/jobs/merges/merge_telemetry.h"
#include "engine/jobs/merges/retrieval.h"
#include "engine/training/training_loop.h"
#include "jobs/merges/merge_inputs.h"
#include "models/architectures/model_folder.h"
#include "models/sidecar/model_sidecar.h"

namespace lathe {
namespace {

/// How many steps of a run, besides those of its checkpoints, the inspector can go back to.
constexpr std::int64_t recordedSteps = 40;

/// The symmetric InfoNCE loss with in-batch negatives, and its gradient with respect to `sums`
/// times `factor`. `sums` has each pair's two sentences in consecutive rows.
std::pair<at::Tensor, at::Tensor> contrastiveLoss(const at::Tensor& sums, double scale,
                                                  double factor)
{
    const at::Tensor leaf = sums.detach().requires_grad_(true);
    const at::Tensor sides =
        (leaf / leaf.norm(2, 1, true).clamp_min(1e-12)).view({-1, 2, sums.size(1)});
    const at::Tensor logits = at::linear(sides.select(1, 0) * scale, sides.select(1, 1));
    const at::Tensor forward = logits.detach().log_softmax(1);
    const at::Tensor reverse = logits.detach().log_softmax(0);
    const at::Tensor loss = -(forward.trace() + reverse.trace()) / 2;
    // The logits' gradient is computed by hand, in place, to avoid another matrix of their size.
    forward.exp_().add_(reverse.exp_()).diagonal().sub_(2);
    logits.backward(forward);
    return {loss, leaf.grad().mul_(factor / 2)};
}

class MergesTrainer : public Trainer {
public:
    MergesTrainer(const RunContext& run, const MergesJob& job, MergeInputs inputs,
                  const Runtime& runtime)
        : m_run(run), m_ranks(runtime.ranks), m_job(job), m_inputs(std::move(inputs)),
          m_record(run.folder().merges()),
          m_network(m_inputs.base, runtime.device, job.initialStandardDeviation, job.initialBias,
                    job.run.seed),
          m_telemetry(m_network.rows())
    {
        for (TokenizedSentence& sentence : std::exchange(m_inputs.training, {})) {
            std::vector<std::int32_t> pairs = m_inputs.base.pairs.pairsOf(sentence.tokens);
            m_sentences.push_back({std::move(sentence), std::move(pairs)});
        }
        m_totalSteps =
            StepPlan(job.training, std::ssize(m_sentences) / 2, job.run.seed).totalSteps();
    }

    const NamedTensors& weights() const override { return m_network.weights(); }
    NamedTensors carriedState() const override { return m_telemetry.state(); }
    std::int64_t trainingRows() const override { return std::ssize(m_sentences) / 2; }
    std::string mainMetric() const override { return "accuracy"; }
    bool needsWholeBatches() const override { return true; }
    SparseRule sparseRule() const override
    {
        return {"merged", m_job.mergedDecay, m_job.mergedLearningRateFactor};
    }

    at::Tensor addGradients(std::span<const std::size_t> rows, std::int64_t step,
                            double factor) override
    {
        const bool soft = static_cast<double>(step) <=
                          m_job.softWarmupFraction * static_cast<double>(m_totalSteps);
        const auto own = m_ranks.shardOf(rows);
        // The negatives are those of the whole batch, so every rank takes the whole loss.
        at::Tensor loss;
        const auto gradientOf = [&](const at::Tensor& sums) {
            at::Tensor gradient;
            std::tie(loss, gradient) =
                contrastiveLoss(m_ranks.allGather(sums), m_job.scale, factor);
            return gradient.narrow(0, 2 * (own.data() - rows.data()), sums.size(0));
        };
        if (own.empty()) {
            gradientOf(m_network.weight("embedding").detach().narrow(0, 0, 0));
        } else if (m_job.compute.microBatch > 0 && m_job.compute.microBatch < std::ssize(own)) {
            addCachedGradients(own, soft, gradientOf);
        } else {
            MergePooling pooling = pool(own, soft);
            m_telemetry.observe(pooling);
            pooling.backward(gradientOf(pooling.sums()));
        }
        m_telemetry.endStep(m_ranks);
        return m_ranks.isRankZero() ? loss : at::zeros_like(loss);
    }

    void startFrom(std::int64_t step) override
    {
        if (!m_ranks.isRankZero())
            return;
        m_record.forgetAfter(step);
        m_record.add(step, m_network.pairScores());
    }

    MetricValues afterStep(std::int64_t step) override
    {
        if (m_ranks.isRankZero() &&
            step * recordedSteps / m_totalSteps > (step - 1) * recordedSteps / m_totalSteps)
            m_record.add(step, m_network.pairScores());
        return step % m_job.telemetryWindow == 0 || step == m_totalSteps ? m_telemetry.take()
                                                                         : MetricValues();
    }

    Validation validate() override
    {
        if (!m_ranks.isRankZero())
            return {};
        const Json metrics = retrieve(1, m_network.compile(m_network.pairScores())).metrics();
        return {.score = metrics["accuracy"], .loss = metrics["loss"], .metrics = metrics};
    }

    void saveModel(const Path& folder, ModelSidecar& sidecar) const override
    {
        const PairScores scores = m_network.pairScores();
        m_record.add(sidecar.step, scores);
        scores.write(folder / pairScoresFileName);
        const CompiledTable table = m_network.compile(scores);
        table.write(folder);
        saveTensors(folder / weightsFileName, weights());
        copyTokenizer(m_record.folder(), folder, m_job.run.rules);
        m_inputs.base.write(folder);
        sidecar.languages = m_inputs.base.config.languages;
        sidecar.vocabulary = VocabularyDigest::of(m_inputs.base.inspector->tokenizer());
        sidecar.probes = answeredBy(m_inputs.base, table, sentenceProbes());
    }

    Json finish(const Validation&) override
    {
        if (!m_ranks.isRankZero())
            return {};
        const CompiledTable table = m_network.compile(m_network.pairScores());
        Json result;
        for (const std::size_t split : {1, 2}) {
            if (m_inputs.splits[split].empty())
                continue;
            const char* name = split == 1 ? "validation" : "test";
            const Retrieval found = retrieve(split, table);
            found.writePredictions(m_run.folder().predictionsFile(name));
            result[name] = found.metrics();
            result[name]["languages"] = found.metricsByLanguages();
            if (const Json overlap = found.overlap(); !overlap.is_null())
                result[name]["overlap"] = overlap;
            if (m_inputs.leftOut[split] > 0 && m_job.run.rules == DataRules::Current)
                result[name]["left_out_of_training"] = m_inputs.leftOut[split];
        }
        result["compiled_pairs"] = table.pairs().size();
        return result;
    }

private:
    MergePooling pool(std::span<const std::size_t> rows, bool soft) const
    {
        std::vector<const IndexedSentence*> sentences;
        for (const std::size_t row : rows)
            sentences.insert(sentences.end(), {&m_sentences[2 * row], &m_sentences[2 * row + 1]});
        return {m_network, sentences, soft};
    }

    /// The gradient cache: embeds every mini-batch without a graph, computes the loss, and then
    /// replays each mini-batch with a graph.
    void addCachedGradients(std::span<const std::size_t> rows, bool soft,
                            const std::function<at::Tensor(const at::Tensor&)>& gradientOf)
    {
        const auto size = static_cast<std::size_t>(m_job.compute.microBatch);
        const auto poolFrom = [&](std::size_t first) {
            return pool(rows.subspan(first, std::min(size, rows.size() - first)), soft);
        };
        ReplayAudit audit;
        std::vector<at::Tensor> sums;
        for (std::size_t first = 0; first < rows.size(); first += size) {
            const c10::NoGradGuard noGradients;
            const MergePooling pooling = poolFrom(first);
            m_telemetry.observe(pooling);
            audit.record(pooling.pass());
            sums.push_back(pooling.sums());
        }
        const at::Tensor gradient = gradientOf(at::cat(sums));
        for (std::size_t first = 0; first < rows.size(); first += size) {
            MergePooling pooling = poolFrom(first);
            audit.replay(pooling.pass());
            pooling.backward(
                gradient.narrow(0, static_cast<std::int64_t>(2 * first), pooling.sums().size(0)));
        }
        audit.requireComplete();
    }

    Retrieval retrieve(std::size_t split, const CompiledTable& table) const
    {
        return {m_inputs.splits[split], m_inputs.base, table, m_job.scale};
    }

    const RunContext& m_run;
    const Ranks& m_ranks;
    const MergesJob& m_job;
    MergeInputs m_inputs;
    MergeRecord m_record;
    MergeNetwork m_network;
    MergeTelemetry m_telemetry;
    std::vector<IndexedSentence> m_sentences; ///< pair i is at 2 * i and 2 * i + 1
    std::int64_t m_totalSteps = 0;
};

RunState trainMerges(RunContext& run)
{
    auto job = run.job().as<MergesJob>();
    job.compute.precision = "fp32";
    // Rank 0 may fork to make the tokenizer, which is safe only before LibTorch has threads. The
    // others read it afterwards.
    std::optional<MergeInputs> inputs;
    if (run.place().isRankZero())
        inputs.emplace(run, job);
    const Runtime runtime = Runtime::join(run, job.compute, Runtime::Model::Small);
    MergesTrainer trainer(run, job, inputs ? std::move(*inputs) : MergeInputs(run, job), runtime);
    return TrainingLoop(run, trainer, runtime, job.training, job.compute, job.run.seed).run();
}

} // namespace

EngineJob mergesEngine()
{
    return {.name = MergesJob::typeName, .run = trainMerges};
}

} // namespace lathe
