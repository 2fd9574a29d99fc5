#include "engine/engine.h"

#include "engine/jobs/classifier/classifier_trainer.h"
#include "engine/jobs/cross_encoder/cross_encoder_trainer.h"
#include "engine/jobs/merges/merges_trainer.h"
#include "engine/jobs/predict/predict.h"
#include "jobs/classifier/classifier_job.h"

#include "jobs/merges/merges_job.h"
#include "jobs/predict/predict_job.h"

#include <c10/util/Exception.h>

namespace lathe {

RunState executeRun(RunContext& run)
{
    const std::map<std::string, RunState (*)(RunContext&)> executors{
        {CrossEncoderJob::typeName, trainCrossEncoder},
        {ClassifierJob::typeName, trainClassifier},
        {MergesJob::typeName, trainMerges},
        {PredictJob::typeName, predict}};
    const Message advice = memoryAdvice(run.job());
    try {
        run.enterStage(msg("Loading the model"));
        return executors.at(run.job().type().name)(run);

    } catch (const c10::OutOfMemoryError&) {
        throw Error(sentences({msg("The device ran out of memory."), advice}));
    } catch (const c10::Error& error) {
        const std::string message = error.what_without_backtrace();
        throw Error(message.find("can't allocate memory") == std::string::npos
                        ? msg("LibTorch failed: %1", message)
                        : sentences({msg("The machine ran out of memory."), advice}));
    }
}

} // namespace lathe
