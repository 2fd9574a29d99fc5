#include "jobs/cross_encoder/pair_questions.h"

#include "data/datasets/pairs/record_text.h"
#include "data/datasets/pairs/token_pairs.h"
#include "jobs/corrections.h"
#include "jobs/cross_encoder/cross_encoder_job.h"
#include "jobs/cross_encoder/pair_files.h"
#include "jobs/cross_encoder/pair_model.h"
#include "jobs/cross_encoder/pair_predictions.h"
#include "jobs/run_model.h"
#include "options/fingerprint.h"
#include "runs/training_state.h"
#include "text/inspector.h"

#include <algorithm>

namespace lathe {
namespace {

/// A split's predictions, beside the text of their pairs.
struct ScoredPairs {
    PairPredictions predictions;
    std::vector<TextPair> pairs; ///< none when `textProblem` says why not
    Message textProblem;
};

Path pairPredictionsFile(const RunFolder& run, const std::string& split)
{
    Path file = predictionsOfModel(run, split);
    if (run.record().state != RunState::Finished && !pathExists(file))
        throw InputError(
            msg("The best checkpoint has no predictions. Let the run finish to see them."));
    return file;
}

ScoredPairs readScoredPairs(const RunFolder& run, const std::string& split)
{
    ScoredPairs results{PairPredictions::read(pairPredictionsFile(run, split))};
    const std::vector<std::int64_t>& rows = results.predictions.rows;
    try {
        const Job job = run.job();
        const std::string key = fileKeyOf(job, split);
        PairReader reader(job.value(key).get<std::string>(), job.as<CrossEncoderJob>().columns,
                          Labels::Required);
        correctPairs(reader, job, key);
        const PairFileSummary summary = scanPairs(reader, {}, [&](const TextPair& pair) {
            const std::size_t next = results.pairs.size();
            if (next < rows.size() && rows[next] == pair.row)
                results.pairs.push_back(pair);
        });
        requireUnchanged(reader.path(), summary.hash, run.record().fingerprint, key);
        if (results.pairs.size() != rows.size())
            throw InputError(msg("%1 does not fit the data.", run.predictionsFile(split)));
    } catch (const InputError& error) {
        results.pairs.clear();
        results.textProblem = error.message();
    }
    return results;
}

PairCurve readPairCurve(const ReadPairCurve& question, const RunQuestionContext& context)
{
    const auto results = context.recent.reload(context.run.predictionsFile(question.split), [&] {
        return readScoredPairs(context.run, question.split);
    });
    const std::vector<Scored>& scored = results->predictions.scored;
    const double own =
        context.run.record().state == RunState::Finished
            ? context.run.result().value("threshold", 0.5)
            : TrainingState::read(modelFolderOf(context.run)).best.metrics.value("threshold", 0.5);
    PairCurve curve{.own = {own, confusionAt(scored, own)}, .textProblem = results->textProblem};
    std::vector<OperatingPoint> all = precisionRecallCurve(scored);
    std::ranges::reverse(all);
    const std::size_t count = std::min(all.size(), PairCurve::mostPoints);
    for (std::size_t kept = 0; kept < count; ++kept) {
        const std::size_t i = kept == 0 ? 0 : kept * (all.size() - 1) / (count - 1);
        curve.points.push_back(
            {thresholdBetween(i > 0 ? all[i - 1].threshold : 0, all[i].threshold),
             all[i].confusion});
        if (all[i].threshold < own)
            curve.nearestToOwn = std::min(kept + 1, count - 1);
    }
    return curve;
}

std::shared_ptr<const ScoredPairs> keptScoredPairs(const std::string& split,
                                                   const RunQuestionContext& context)
{
    return context.recent.get(context.run.predictionsFile(split),
                              [&] { return readScoredPairs(context.run, split); });
}

OperatingPoint findOperatingPoint(const FindOperatingPoint& question,
                                  const RunQuestionContext& context)
{
    const double threshold =
        question.threshold
            ? *question.threshold
            : pointMeeting(
                  question.goal,
                  thresholdChoices(
                      PairPredictions::read(pairPredictionsFile(context.run, "validation")).scored))
                  .threshold;
    return {threshold,
            confusionAt(keptScoredPairs(question.split, context)->predictions.scored, threshold)};
}

Page<WrongPair> listWrongPairs(const ListWrongPairs& question, const RunQuestionContext& context)
{
    const auto results = keptScoredPairs(question.split, context);
    const std::vector<Scored>& scored = results->predictions.scored;
    std::vector<std::size_t> wrong;
    for (std::size_t i = 0; i < scored.size(); ++i) {
        if ((scored[i].score >= question.threshold) != scored[i].label)
            wrong.push_back(i);
    }
    std::ranges::stable_sort(wrong, std::greater<>(), [&](std::size_t i) {
        return scored[i].label ? 1 - scored[i].score : scored[i].score;
    });
    return pageOf(wrong, question.page, [&](std::size_t i) {
        const TextPair texts = results->pairs.empty() ? TextPair() : results->pairs[i];
        return WrongPair{results->predictions.rows[i], scored[i], texts.left, texts.right};
    });
}

TrialAnswer tryOwnModel(const TryPair& pair, const RunQuestionContext& context)
{
    const ModelSidecar sidecar =
        ModelSidecar::read(modelFolderOf(context.run)).value_or(ModelSidecar());
    return scoreTypedPair(pair, cutFieldsOf(sidecar), sidecar.threshold, context);
}

TokenizeRow::Answer tokenizePairRow(const TokenizeRow& row, const RunQuestionContext& context)
{
    const Inspector inspector(Tokenizer::load(context.run.output()));
    const auto job = context.run.job().as<CrossEncoderJob>();
    const std::array<CutRecord, 2> cut =
        cutPair(inspector.tokenizer(), {row.texts.at(0), row.texts.at(1)}, job.truncation());
    std::array<TokenizedRecord, 2> records;
    for (const std::size_t side : {0, 1}) {
        for (const TokenId id : cut[side].ids)
            records[side].tokens.emplace_back(id, inspector.entry(id).text);
        records[side].isRead = cut[side].kept;
        records[side].kept = cut[side].keptIds().size();
    }
    return records;
}

} // namespace

TrialAnswer scoreTypedPair(const TryPair& pair, const std::vector<std::string>& cutFields,
                           double threshold, const RunQuestionContext& context)
{
    const Job job = context.run.job();
    const auto fields = job.givenValues().value("data.fields", std::vector<std::string>());
    const std::size_t count = std::max<std::size_t>(1, fields.size());
    if (pair.left.size() != count || pair.right.size() != count)
        throw InputError(msg("Each side needs %1 values.", count));
    const Path model = modelFolderOf(context.run);
    const Json answer = context.askWorker({{"command", "score"},
                                           {"model", model.string()},
                                           {"left", recordText(fields, pair.left)},
                                           {"right", recordText(fields, pair.right)},
                                           {"max_length", job.value("model.max_length")},
                                           {"fields", cutFields}});
    return {answer.at("score"), threshold, stepOfModel(model), std::ssize(answer.at("ids")),
            answer.at("truncated")};
}

RunAnswerers crossEncoderAnswerers()
{
    RunAnswerers all = correctionAnswerers();
    all.insert(all.end(),
               {answerer(readPairCurve), answerer(findOperatingPoint), answerer(listWrongPairs),
                answerer(tryOwnModel), answerer(tokenizePairRow)});
    return all;
}

EvaluatedRows evaluatedPairs(const RunFolder& run, const std::string& split)
{
    const ScoredPairs results = readScoredPairs(run, split);
    const double threshold = run.result().value("threshold", 0.5);
    const auto named = [](bool match) { return std::string(match ? matchName : noMatchName); };
    EvaluatedRows found{.metric = PairedMetric::F1, .textProblem = results.textProblem};
    for (std::size_t i = 0; i < results.predictions.rows.size(); ++i) {
        const Scored& scored = results.predictions.scored[i];
        found.rows.push_back({results.predictions.rows[i], named(scored.label),
                              named(scored.score >= threshold), scored.score});
        if (!results.pairs.empty())
            found.rows.back().texts = {results.pairs[i].left, results.pairs[i].right};
    }
    return found;
}

} // namespace lathe
