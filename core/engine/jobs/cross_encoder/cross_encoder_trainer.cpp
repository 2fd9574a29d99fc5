#include "engine/jobs/cross_encoder/cross_encoder_trainer.h"

#include "base/random.h"
#include "engine/device_copy.h"
#include "engine/jobs/cross_encoder/scoring.h"
#include "engine/training/training_loop.h"
#include "jobs/cross_encoder/pair_audit.h"
#include "jobs/cross_encoder/pair_files.h"
#include "jobs/cross_encoder/pair_holdout.h"
#include "jobs/cross_encoder/pair_model.h"
#include "jobs/cross_encoder/pair_predictions.h"

#include <numeric>

namespace lathe {
namespace {

/// Pairs, and the rows of their file that they came from.
struct PairSplit {
    TokenPairs pairs;
    std::vector<std::int64_t> rows;
    std::vector<std::uint64_t> inputs; ///< equal for the same two records, in either order
};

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
    for (std::size_t row = 0; row < split.inputs.size(); ++row) {
        if (trained.contains(split.inputs[row]))
            continue;
        others.predictions.scored.push_back(scored.predictions.scored[row]);
        others.losses.push_back(scored.losses[row]);
    }
    if (others.losses.size() == split.inputs.size())
        return {};
    Json overlap{{"rows", split.inputs.size() - others.losses.size()}};
    if (!others.losses.empty())
        overlap["without"] = others.metricsAt(threshold);
    return overlap;
}

class CrossEncoderTrainer : public AutogradTrainer {
public:
    CrossEncoderTrainer(const RunContext& run, CrossEncoderJob job, const Runtime& runtime)
        : m_run(run), m_job(std::move(job)), m_runtime(runtime),
          m_model(m_job.startingModel().fetch(run.cancellable())), m_tokenizer(*run.tokenizer()),
          m_train(emptySplit()), m_validation(readSplit("data.validation", m_job.validation)),
          m_test(readSplit("data.test", m_job.test)),
          m_weights(loadEncoderWeights(m_model, runtime.device, m_job.run.seed))
    {
        if (m_job.validation.empty())
            readAndHoldOut();
        else
            m_train = readSplit("data.train", m_job.train);
        for (const auto& [name, weight] : m_weights)
            weight.requires_grad_(
                !(m_job.freezeEmbeddings && name.ends_with("_embeddings.weight")));
        // Read now, so that the base model's folder may be moved or cleaned while the run goes on.
        m_tokenizerFiles = portableTokenizerFiles(m_model.path(), m_job.run.rules);
    }

    const NamedTensors& weights() const override { return m_weights; }
    std::int64_t trainingRows() const override { return std::ssize(m_train.rows); }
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
        std::vector<EncodedPair> batch;
        std::vector<float> labels;
        for (const std::size_t row : longestRowsFirst(m_train.pairs, {rows.begin(), rows.end()})) {
            Random random{m_job.run.seed, DrawSwap, step, static_cast<std::int64_t>(row)};
            batch.push_back(m_train.pairs.joined(row, random.chance(m_job.swapProbability)));
            labels.push_back(m_train.pairs.labels()[row] ? 1 : 0);
        }
        const CrossEncoder encoder(m_model.config(), {m_weights}, m_runtime, m_job.dropout.value());
        return at::binary_cross_entropy_with_logits(encoder.logits(batch),
                                                    sendTo(m_runtime.device, at::tensor(labels)),
                                                    {}, {}, at::Reduction::Sum);
    }

    Validation validate() override
    {
        const ScoredSplit split = score(m_validation, {});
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
        const TrainedInputs trained(m_train.inputs);
        Json result;
        for (const auto& [name, split] :
             {std::pair("validation", &m_validation), {"test", &m_test}}) {
            if (split->rows.empty())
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
    PairSplit emptySplit() const
    {
        return {TokenPairs(m_tokenizer, m_job.maxLength.value(), m_job.cutFields())};
    }

    PairSplit readSplit(const std::string& key, const Path& file,
                        PairHoldout* holdout = nullptr) const
    {
        PairSplit split = emptySplit();
        if (!file.empty())
            rereadPairFile(key, file, m_job.columns, Labels::Required, m_run.fingerprint(),
                           m_run.cancellable(), [&](const TextPair& pair) {
                               split.pairs.add(pair);
                               split.rows.push_back(pair.row);
                               split.inputs.push_back(auditedRow(pair).input);
                               if (holdout != nullptr)
                                   holdout->add(pair);
                           });
        return split;
    }

    void readAndHoldOut()
    {
        PairHoldout holdout(m_job, m_run.cancellable());
        const PairSplit all = readSplit("data.train", m_job.train, &holdout);
        const std::vector<bool> held = holdout.draw();
        for (std::size_t row = 0; row < held.size(); ++row) {
            PairSplit& target = held[row] ? m_validation : m_train;
            target.pairs.add(all.pairs, row);
            target.rows.push_back(all.rows[row]);
            target.inputs.push_back(all.inputs[row]);
        }
    }

    ScoredSplit score(const PairSplit& split, const Progress& progress) const
    {
        const c10::NoGradGuard noGradients;
        const std::vector<double> logits =
            scorePairs(CrossEncoder(m_model.config(), {m_weights}, m_runtime, 0), split.pairs,
                       m_runtime.evalBatch, progress, m_runtime.ranks);
        ScoredSplit result{{split.rows}};
        for (std::size_t row = 0; row < logits.size(); ++row) {
            const bool label = split.pairs.labels()[row];
            const double against = label ? -logits[row] : logits[row];
            result.predictions.scored.push_back({label, matchProbability(logits[row])});
            result.losses.push_back(std::max(against, 0.0) +
                                    std::log1p(std::exp(-std::abs(against))));
        }
        return result;
    }

    const RunContext& m_run;
    CrossEncoderJob m_job;
    const Runtime& m_runtime;
    ModelFolder m_model;
    const Tokenizer& m_tokenizer;
    PairSplit m_train;
    PairSplit m_validation;
    PairSplit m_test;
    NamedTensors m_weights;
    std::map<std::string, std::string> m_tokenizerFiles;
};

} // namespace

RunState trainCrossEncoder(RunContext& run)
{
    const auto job = run.job().as<CrossEncoderJob>();
    const Runtime runtime = Runtime::join(run, job.compute);
    CrossEncoderTrainer trainer(run, job, runtime);
    return TrainingLoop(run, trainer, runtime, job.training, job.compute.microBatch, job.run.seed)
        .run();
}

} // namespace lathe
