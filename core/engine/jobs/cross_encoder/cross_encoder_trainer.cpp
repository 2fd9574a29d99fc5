#include "engine/jobs/cross_encoder/cross_encoder_trainer.h"

#include "base/random.h"
#include "engine/jobs/cross_encoder/scoring.h"
#include "engine/training/encoder_trainer.h"
#include "engine/training/training_loop.h"
#include "jobs/cross_encoder/pair_predictions.h"
#include "jobs/cross_encoder/pair_splits.h"
#include "jobs/cross_encoder/threshold_choice.h"
#include "jobs/run_model.h"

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

    /// Whether pairs of both classes are all called matches, or have next to the same score.
    bool isCollapsedAt(double threshold) const
    {
        const std::vector<Scored>& scored = predictions.scored;
        const auto [least, most] = std::ranges::minmax(scored, {}, &Scored::score);
        return std::ranges::any_of(scored, &Scored::label) &&
               !std::ranges::all_of(scored, &Scored::label) &&
               (least.score >= threshold || most.score - least.score < 0.01 * most.score);
    }

    Json metricsAt(double threshold) const
    {
        Json metrics = toJson(confusionAt(predictions.scored, threshold));
        metrics["loss"] = loss();
        return metrics;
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

class CrossEncoderTrainer : public EncoderTrainer {
public:
    CrossEncoderTrainer(const RunContext& run, const CrossEncoderJob& job, PairTokenizer tokenizer,
                        PairSplits splits, const Runtime& runtime)
        : EncoderTrainer(run, runtime, job.model, job.training, {"match"}), m_job(job),
          m_pairTokenizer(std::move(tokenizer)), m_splits(std::move(splits))
    {
    }

    std::int64_t trainingRows() const override { return std::ssize(m_splits.train); }
    std::string mainMetric() const override { return "f1"; }

    std::vector<double> weightsByClass(std::span<const std::size_t> rows) const override
    {
        std::vector<double> counts(2);
        for (const std::size_t row : rows)
            ++counts[m_splits.train[row].label ? 1 : 0];
        return counts;
    }

    at::Tensor loss(std::span<const std::size_t> rows, std::int64_t step) override
    {
        std::vector<std::pair<EncodedPair, std::int64_t>> examples;
        for (const std::size_t row : rows) {
            const LabelledTokens pair = m_splits.train[row];
            Random random{m_job.run.seed, DrawSwap, step, static_cast<std::int64_t>(row)};
            examples.emplace_back(
                m_pairTokenizer.join(pair.tokens, random.chance(m_job.swapProbability)),
                pair.label ? 1 : 0);
        }
        const auto [logits, labels] = trainingLogits(std::move(examples));
        return at::binary_cross_entropy_with_logits(logits.squeeze(1), labels.to(at::kFloat), {},
                                                    {}, at::Reduction::Sum);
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
        m_validated = split.predictions;
        return {.score = metrics["f1"],
                .loss = split.loss(),
                .metrics = metrics,
                .isCollapsed = split.isCollapsedAt(threshold)};
    }

    void saveModel(const Path& folder, ModelSidecar& sidecar) const override
    {
        recordColumns(sidecar, m_job.columns);
        sidecar.threshold = sidecar.validation.value("threshold", 0.5);
        sidecar.probes = pairProbes(sidecar.fields, m_job.model.maxLength.value());
        saveEncoder(folder, sidecar, encodePairProbes);
        if (sidecar.validation.value("step", Json()) == sidecar.step)
            writeThresholdChoices(folder, thresholdChoices(m_validated.scored));
    }

    void saveValidation(const Path& checkpoint, const Validation& latest) const override
    {
        m_validated.write(checkpoint / checkpointPredictionsFileName,
                          latest.metrics.at("threshold"));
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
            if (split == &m_splits.validation)
                m_validated = scored.predictions;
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
        const SequenceClassifier encoder = evaluationModel();
        const auto partRows = static_cast<std::size_t>(
            std::max<std::int64_t>(8192, 16 * m_runtime.evalBatch * m_runtime.ranks.count()));
        ScoredSplit result;
        std::vector<Scored>& scored = result.predictions.scored;
        for (std::size_t first = 0; first < split.size(); first += partRows) {
            std::vector<EncodedPair> pairs;
            for (std::size_t row = first; row < std::min(split.size(), first + partRows); ++row) {
                const LabelledTokens pair = split[row];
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

    const CrossEncoderJob& m_job;
    PairTokenizer m_pairTokenizer;
    PairSplits m_splits;
    PairPredictions m_validated; ///< of the last validation
};

} // namespace

RunState trainCrossEncoder(RunContext& run)
{
    const auto job = run.job().as<CrossEncoderJob>();
    const Runtime runtime = Runtime::join(run, job.compute);
    const PairTokenizer tokenizer(*run.prepared().tokenizer, job.truncation());
    CrossEncoderTrainer trainer(run, job, tokenizer, tokenizedSplits(run, tokenizer, runtime.ranks),
                                runtime);
    return TrainingLoop(run, trainer, runtime, job.training, job.compute, job.run.seed).run();
}

} // namespace lathe
