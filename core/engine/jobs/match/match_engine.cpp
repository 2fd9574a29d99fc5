#include "engine/jobs/match/match_engine.h"

#include "engine/jobs/cross_encoder/scoring.h"
#include "jobs/match/encoder_input.h"
#include "jobs/match/match_run.h"

namespace lathe {
namespace {

RunState matchWithEncoder(RunContext& run)
{
    auto job = run.job().as<MatchJob>();
    job.model.rules = job.run.rules;
    const ModelFolder model(job.model.fetch(run.cancellable()));
    const Runtime runtime = Runtime::join(run, job.compute);
    const SequenceClassifier encoder = loadForScoring(
        model, *run.prepared().tokenizer, encodePairProbes, runtime, job.compute.verify);
    run.log("The cross-encoder scores on " + runtime.describe() + ".");
    const auto score = [&](const EncoderInput& input, const std::vector<TextPair>& texts) {
        const c10::NoGradGuard noGradients;
        const PairTokenizer tokenizer(*run.prepared().tokenizer,
                                      {static_cast<std::size_t>(input.maxLength()),
                                       input.cutFields(),
                                       joinsCodes(ModelSidecar::read(model.path()))});
        return scorePairs(encoder, tokenizer.encode(texts, runtime.threads), runtime.evalBatch,
                          run.cancellable());
    };
    return matchRecords(run, {&model, score});
}

} // namespace

EngineJob matchEngine()
{
    return {.name = MatchJob::typeName, .run = matchWithEncoder};
}

} // namespace lathe
