#include "engine/jobs/cross_encoder/cross_encoder_trainer.h"

#include "base/random.h"
#include "engine/device_copy.h"
#include "engine/jobs/cross_encoder/scoring.h"
#include "engine/training/training_loop.h"
#include "jobs/cross_encoder/pair_model.h"
#include "jobs/cross_encoder/pair_predictions.h"
#include "jobs/cross_encoder/pair_splits.h"

#include <numeric>

namespace lathe {
namespace {

/// A split as the model scored it.
struct ScoredSplit {
    PairPredictions predictions;
    std::vector<double> losses;

    double loss() const
    {
        return std::accumulate(losses.begin(), losses.end(), 0.0) /
               static_cast<double>(losses.size());
    }

    Json metricsAt(double threshold) const
    {
        const Confusion confusion = confusionAt(predictions.scored, threshold);
        return {{"f1", confusion.f1()},
                {"precision", confusion.precision()},
                {"recall", confusion.recall()},
                {"accuracy", confusion.accuracy()},
                {"loss", loss()}};
    }
};

/// How many of a split's pairs are in the training split too, and the metrics of the other pairs.
/// Null when none are.
Json overlapOf(const PairSplit& split, const ScoredSplit& scored, const TrainedInputs& trained,
               double threshold)
{
    ScoredSplit others;
    for (std::size_t row = 0; row < split.size(); ++row) {
        if (trained.contains(split[row].input))
            continue;
        others.predictions.scored.push_back(scored.predictions.scored[row]);
        others.losses.push_back(scored.losses[row]);
    }
    if (others.losses.size() == split.size())
        return {};
    Json overlap{{"rows", split.size() - others.losses.size()}};
    if (!others.losses.empty())
        overlap["without"] = others.metricsAt(threshold);
    return overlap;
}

PairSplits tokenizedSplits(RunContext& run, const PairTokenizer& tokenizer, const Ranks& ranks)
{
    if (ranks.isRankZero())
        PairSplits::provide(run, tokenizer);
    run.dropRecordTables();
    ranks.barrier();
    run.enterStage(msg("Loading the model"));
    return PairSplits::open(run);
}

TrainedInputs inputsOf(const PairSplit& split)
{
    std::vector<std::uint64_t> keys(split.size());
    for (std::size_t row = 0; row < keys.size(); ++row)
        keys[row] = split[row].input;
    return TrainedInputs(std::move(keys));
}

class CrossEncoderTrainer : public AutogradTrainer {
public:
    CrossEncoderTrainer(RunContext& run, CrossEncoderJob job, const Runtime& runtime)
        : m_run(run), m_job(std::move(job)), m_runtime(runtime),
          m_model(m_job.startingModel().fetch(run.cancellable())),
          m_tokenizer(*run.prepared().tokenizer),
          m_pairTokenizer(m_tokenizer,
                          {static_cast<std::size_t>(m_job.maxLength.value()), m_job.cutFields()}),
          m_splits(tokenizedSplits(run, m_pairTokenizer, runtime.ranks)),
          m_weights(loadEncoderWeights(m_model, runtime.device, m_job.run.seed))
    {
        for (const auto& [name, weight] : m_weights)
            weight.requires_grad_(
                !(m_job.freezeEmbeddings && name.ends_with("_embeddings.weight")));
        // Read now, so that the base model's folder may be moved or cleaned while the run goes on.
        m_tokenizerFiles = portableTokenizerFiles(m_model.path(), m_job.run.rules);
    }

    const NamedTensors& weights() const override { return m_weights; }
    std::int64_t trainingRows() const override { return std::ssize(m_splits.train); }
    void setCheckpointing(bool isOn) override { m_checkpoints = isOn; }
    std::string mainMetric() const override { return "f1"; }

    SparseRule sparseRule() const override
    {
        return {.weight = sparseEmbeddingTable(m_model.config(), m_runtime),
                .decay = m_job.training.weightDecay,
                .isLazy = false};
    }

    at::Tensor addGradients(std::span<const std::size_t> rows, std::int64_t step,
                            double factor) override
    {
        at::Tensor sum = AutogradTrainer::addGradients(rows, step, factor);
        if (const auto table = m_weights.find(sparseRule().weight);
            table != m_weights.end() && table->second.requires_grad())
            table->second.mutable_grad() = table->second.grad().coalesce();
        return sum;
    }

    at::Tensor loss(std::span<const std::size_t> rows, std::int64_t step) override
    {
        std::vector<std::pair<EncodedPair, bool>> examples;
        for (const std::size_t row : rows) {
            const StoredPair pair = m_splits.train[row];
            Random random{m_job.run.seed, DrawSwap, step, static_cast<std::int64_t>(row)};
            examples.emplace_back(
                m_pairTokenizer.join(pair.tokens, random.chance(m_job.swapProbability)),
                pair.label);
        }
        std::ranges::stable_sort(examples, std::greater<>(),
                                 [](const auto& example) { return example.first.ids.size(); });
        std::vector<EncodedPair> batch;
        std::vector<float> labels;
        for (auto& [pair, label] : examples) {
            batch.push_back(std::move(pair));
            labels.push_back(label ? 1 : 0);
        }
        using enum EncoderBody::Batches;
        const CrossEncoder encoder(m_model.config(), {m_weights}, m_runtime, m_job.dropout.value(),
                                   m_checkpoints ? Checkpointed : One);
        return at::binary_cross_entropy_with_logits(encoder.logits(batch),
                                                    sendTo(m_runtime.device, at::tensor(labels)),
                                                    {}, {}, at::Reduction::Sum);
    }

    Validation validate() override
    {
        const ScoredSplit split = score(m_splits.validation, {});
        // With matches alone, the best threshold would call every pair a match.
        const bool onlyMatches = m_job.run.rules == DataRules::Current &&
                                 std::ranges::all_of(split.predictions.scored, &Scored::label);
        const double threshold = onlyMatches ? 0.5 : bestThreshold(split.predictions.scored);
        Json metrics = split.metricsAt(threshold);
        metrics["threshold"] = threshold;
        return {.score = metrics["f1"], .loss = split.loss(), .metrics = metrics};
    }

    void saveModel(const Path& folder, ModelSidecar& sidecar) const override
    {
        saveTensors(folder / weightsFileName, m_weights);
        writeJsonFile(folder / "config.json", m_model.config().classifierFile());
        for (const auto& [name, bytes] : m_tokenizerFiles)
            replaceFile(folder / name, bytes);
        // These settings make Transformers and sentence-transformers tokenize as training did.
        const Path settingsFile = folder / "tokenizer_config.json";
        Json settings =
            std::filesystem::exists(settingsFile) ? readJsonFile(settingsFile) : Json::object();
        settings["model_max_length"] = m_job.maxLength.value();
        settings["model_input_names"] = modelInputNames(m_tokenizer, m_model.config());
        writeJsonFile(settingsFile, settings);
        sidecar.baseModel = m_job.model.source;
        recordColumns(sidecar, m_job.columns);
        sidecar.maxLength = m_job.maxLength.value();
        sidecar.threshold = sidecar.validation.value("threshold", 0.5);
        sidecar.vocabulary = VocabularyDigest::of(m_tokenizer);
        sidecar.probes = pairProbes(sidecar.fields, sidecar.maxLength);
        sidecar.probes = probePairs(sidecar, m_tokenizer, m_model.config(), {m_weights}, m_runtime);
    }

    Json finish(const Validation& best) override
    {
        const double threshold = best.metrics.at("threshold");
        const TrainedInputs trained = inputsOf(m_splits.train);
        Json result;
        for (const auto& [name, split] :
             {std::pair("validation", &m_splits.validation), {"test", &m_splits.test}}) {
            if (split->size() == 0)
                continue;
            const ScoredSplit scored = score(*split, m_run.cancellable());
            if (m_runtime.ranks.isRankZero())
                scored.predictions.write(m_run.folder().predictionsFile(name), threshold);
            result[name] = scored.metricsAt(threshold);
            if (Json overlap = overlapOf(*split, scored, trained, threshold); !overlap.is_null())
                result[name]["overlap"] = std::move(overlap);
        }
        result["threshold"] = threshold;
        return result;
    }

private:
    /// Scores the split a part at a time, so that few of its tokens are in memory.
    ScoredSplit score(const PairSplit& split, const Progress& progress) const
    {
        const c10::NoGradGuard noGradients;
        const CrossEncoder encoder(m_model.config(), {m_weights}, m_runtime, 0);
        const auto partRows = static_cast<std::size_t>(
            std::max<std::int64_t>(8192, 16 * m_runtime.evalBatch * m_runtime.ranks.count()));
        ScoredSplit result;
        std::vector<Scored>& scored = result.predictions.scored;
        for (std::size_t first = 0; first < split.size(); first += partRows) {
            std::vector<EncodedPair> pairs;
            for (std::size_t row = first; row < std::min(split.size(), first + partRows); ++row) {
                const StoredPair pair = split[row];
                pairs.push_back(m_pairTokenizer.join(pair.tokens));
                result.predictions.rows.push_back(pair.row);
                scored.push_back({pair.label});
            }
            for (const double logit :
                 scorePairs(encoder, pairs, m_runtime.evalBatch, progress, m_runtime.ranks)) {
                Scored& own = scored[result.losses.size()];
                own.score = matchProbability(logit);
                const double against = own.label ? -logit : logit;
                result.losses.push_back(std::max(against, 0.0) +
                                        std::log1p(std::exp(-std::abs(against))));
            }
        }
        return result;
    }

    const RunContext& m_run;
    CrossEncoderJob m_job;
    const Runtime& m_runtime;
    ModelFolder m_model;
    const Tokenizer& m_tokenizer;
    PairTokenizer m_pairTokenizer;
    PairSplits m_splits;
    bool m_checkpoints = false; ///< gradient checkpointing
    NamedTensors m_weights;
    std::map<std::string, std::string> m_tokenizerFiles;
};

} // namespace

RunState trainCrossEncoder(RunContext& run)
{
    const auto job = run.job().as<CrossEncoderJob>();
    const Runtime runtime = Runtime::join(run, job.compute);
    CrossEncoderTrainer trainer(run, job, runtime);
    return TrainingLoop(run, trainer, runtime, job.training, job.compute, job.run.seed).run();
}

} // namespace lathe
