#include "engine/jobs/predict/predict.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "engine/engine.h"
#include "engine/jobs/classifier/classify.h"
#include "engine/jobs/cross_encoder/scoring.h"
#include "engine/jobs/predict/part_loop.h"
#include "engine/probing.h"
#include "jobs/classifier/example_files.h"
#include "jobs/cross_encoder/pair_files.h"
#include "jobs/cross_encoder/pair_model.h"
#include "jobs/predict/predict_job.h"
#include "models/sidecar/model_checks.h"
#include "options/fingerprint.h"

namespace lathe {
namespace {

void predictPairs(RunContext& run, const PredictJob& job, const ModelFolder& model)
{
    const Runtime runtime = Runtime::join(run, job.compute);
    EncoderWeights weights = EncoderWeights::forScoring(model, runtime.device);
    const Tokenizer& tokenizer = *run.tokenizer();
    if (job.compute.verify)
        requireSameAnswers(model.path(), [&](const Path& folder) {
            return probePairs(*ModelSidecar::read(folder), tokenizer, model.config(), weights,
                              runtime);
        });
    const c10::NoGradGuard noGradients;
    const Encoder encoder(model.config(), std::move(weights), runtime, 0);
    PartLoop loop(run, runtime);
    const std::vector<std::string> cutFields =
        cutFieldsFor(ModelSidecar::read(model.path()), job.columns);
    std::vector<TextPair> part;
    const auto score = [&] {
        TokenPairs pairs(tokenizer, job.maxLength, cutFields);
        for (const TextPair& each : part)
            pairs.add(each);
        std::string lines;
        auto pair = part.begin();
        for (const double logit :
             scorePairs(encoder, pairs, runtime.evalBatch, run.cancellable(), runtime.ranks)) {
            const double probability = matchProbability(logit);
            lines += std::to_string((pair++)->row) +
                     (probability >= job.threshold ? ",1," : ",0,") + formatNumber(probability) +
                     "\n";
        }
        return lines;
    };
    const auto takePart = [&] {
        Hasher hasher;
        for (const TextPair& pair : part)
            hasher.addField(pair.left).addField(pair.right);
        loop.take(hasher.finish(), part.size(), score);
        part.clear();
    };
    rereadPairFile("data.input", job.input, job.columns, Labels::Ignored, run.fingerprint(),
                   run.cancellable(), [&](const TextPair& pair) {
                       if (std::ssize(part) == job.partRows)
                           takePart();
                       part.push_back(pair);
                   });
    takePart();
    loop.finish({{"threshold", job.threshold.value()}});
}

void predictClasses(RunContext& run, const PredictJob& job, const TrainedClassifier& classifier)
{
    if (job.compute.verify)
        requireSameAnswers(job.model.source, answerProbes);
    PartLoop loop(run, classifier.runtime);
    const auto score = [&](const ExampleSet& part) {
        std::string lines;
        for (const ClassPrediction& each :
             likeliestClasses(classifier.logProbabilities(part, run.cancellable()), part.examples))
            lines += std::to_string(each.row) + "," +
                     classCell(classifier.model.classes[each.prediction]) + "," +
                     formatNumber(each.score) + "\n";
        return lines;
    };
    CheckReport ignored;
    const std::string hash =
        forEachPart(job.exampleFile(), classifier.model.schema, job.partRows, ignored,
                    run.cancellable(), [&](const ExampleSet& part, const std::string& partHash) {
                        loop.take(partHash, part.size(), [&] { return score(part); });
                    });
    requireUnchanged(job.input, hash, run.fingerprint(), "data.input");
    loop.finish(Json::object());
}

} // namespace

RunState predict(RunContext& run)
{
    auto job = run.job().as<PredictJob>();
    job.model.rules = job.run.rules;
    const Path folder = job.model.fetch(run.cancellable());
    if (job.usesClassifier())
        predictClasses(
            run, job,
            TrainedClassifier(folder, Runtime::join(run, job.compute, Runtime::Model::Small)));
    else
        predictPairs(run, job, ModelFolder(folder));
    return RunState::Finished;
}

} // namespace lathe
