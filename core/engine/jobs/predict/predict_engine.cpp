#include "engine/jobs/predict/predict_engine.h"

#include "base/hash.h"
#include "engine/jobs/classifier/classify.h"
#include "engine/jobs/cross_encoder/scoring.h"
#include "engine/jobs/predict/scoring_parts.h"
#include "jobs/classifier/example_files.h"
#include "jobs/cross_encoder/pair_files.h"
#include "jobs/cross_encoder/pair_model.h"
#include "jobs/cross_encoder/pair_predictions.h"
#include "jobs/text_classifier/text_model.h"
#include "models/sidecar/model_checks.h"
#include "options/fingerprint.h"
#include "runs/predictions_file.h"

namespace lathe {
namespace {

void predictPairs(RunContext& run, const PredictJob& job, const ModelFolder& model)
{
    const Runtime runtime = Runtime::join(run, job.compute);
    const Tokenizer& tokenizer = *run.prepared().tokenizer;
    const SequenceClassifier encoder =
        loadForScoring(model, tokenizer, encodePairProbes, runtime, job.compute.verify);
    const c10::NoGradGuard noGradients;
    PartRunner parts = startScoring(run, runtime);
    std::int64_t rows = 0;
    const auto sidecar = ModelSidecar::read(model.path());
    const PairTokenizer pairTokenizer(tokenizer,
                                      {static_cast<std::size_t>(job.maxLength),
                                       cutFieldsFor(sidecar, job.columns), joinsCodes(sidecar)});
    std::vector<TextPair> part;
    const auto score = [&] {
        const std::vector<EncodedPair> pairs = pairTokenizer.encode(part, runtime.threads);
        PredictionsWriter writer;
        auto pair = part.begin();
        for (const double logit :
             scorePairs(encoder, pairs, runtime.evalBatch, run.cancellable(), runtime.ranks)) {
            const double probability = matchProbability(logit);
            writer.add((pair++)->row, matchCell(probability >= job.threshold), probability);
        }
        return std::pair(writer.lines(), static_cast<std::int64_t>(part.size()));
    };
    const auto takePart = [&] {
        Hasher hasher;
        for (const TextPair& pair : part)
            hasher.addField(pair.left).addField(pair.right);
        parts.makePart({hasher.finish(), score});
        rows += std::ssize(part);
        part.clear();
    };
    rereadPairFile(run, "data.input", job.columns, Labels::Ignored, [&](const TextPair& pair) {
        if (std::ssize(part) == job.partRows)
            takePart();
        part.push_back(pair);
    });
    takePart();
    Json result{{"rows", rows}, {"threshold", job.threshold.value()}};
    if (const auto point = job.pointOfGoal(model.path()))
        result["at_threshold"] = toJson(point->confusion);
    finishScoring(run, runtime, parts, result);
}

void predictClasses(RunContext& run, const PredictJob& job, const TrainedClassifier& classifier)
{
    if (job.compute.verify)
        requireSameAnswers(job.model.source, answerProbes);
    PartRunner parts = startScoring(run, classifier.runtime);
    std::int64_t rows = 0;
    const auto score = [&](const ExampleSet& part) {
        PredictionsWriter writer;
        for (const ClassPrediction& each :
             likeliestClasses(classifier.logProbabilities(part, run.cancellable()), part.examples))
            writer.add(each.row, classCell(classifier.model.classes[each.prediction]), each.score);
        return std::pair(writer.lines(), static_cast<std::int64_t>(part.size()));
    };
    CheckReport ignored;
    const std::string hash =
        forEachPart(job.exampleFile(), classifier.model.schema, job.partRows, ignored,
                    run.cancellable(), [&](const ExampleSet& part, const std::string& partHash) {
                        parts.makePart({partHash, [&] { return score(part); }});
                        rows += std::ssize(part.examples);
                    });
    requireUnchanged(job.input, hash, run.fingerprint(), "data.input");
    finishScoring(run, classifier.runtime, parts, {{"rows", rows}});
}

RunState predict(RunContext& run)
{
    auto job = run.job().as<PredictJob>();
    job.model.rules = job.run.rules;
    const Path folder = job.model.fetch(run.cancellable());
    const KindOfModel kind = kindOfModel(folder);
    if (kind == KindOfModel::Classifier)
        predictClasses(
            run, job,
            TrainedClassifier(folder, Runtime::join(run, job.compute, Runtime::Model::Small)));
    else if (kind == KindOfModel::TextClassifier)
        predictTextClasses(run, job, withOwnClasses(ModelFolder(folder)));
    else if (kind == KindOfModel::SentenceEncoder)
        predictSentenceVectors(run, job, ModelFolder(folder));
    else
        predictPairs(run, job, ModelFolder(folder));
    return RunState::Finished;
}

} // namespace

EngineJob predictEngine()
{
    return {.name = PredictJob::typeName, .run = predict};
}

} // namespace lathe
