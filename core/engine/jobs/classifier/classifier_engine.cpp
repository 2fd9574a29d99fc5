#include "engine/jobs/classifier/classifier_engine.h"

#include "engine/jobs/classifier/classifier_trainer.h"
#include "engine/jobs/classifier/classify.h"
#include "jobs/classifier/classifier_job.h"

#include <cmath>

namespace lathe {
namespace {

/// Classifies one example, in fp32 on the CPU. "values" has one text for each input column.
Json answerClassify(const Json& request)
{
    const Path folder = request.at("model").get<std::string>();
    const std::vector<std::string> cells = request.at("values");
    const TrainedClassifier classifier(
        folder, Runtime::start({.device = "cpu", .precision = "fp32", .threads = 1},
                               Runtime::Model::Small));
    const ClassAnswer row = classifier.classify(cells);
    Json probabilities = Json::array();
    for (const double logarithm : row.logProbabilities)
        probabilities.push_back(std::exp(logarithm));
    Json warnings = Json::array();
    for (const Message& warning : row.warnings)
        warnings.push_back(messageAsJson(warning));
    return {{"classes", row.classes},
            {"probabilities", probabilities},
            {"warnings", inEnglish(row.warnings)},
            {"warning_messages", warnings}};
}

Probes probeClassifierFolder(const Path& folder, const ModelSidecar& sidecar)
{
    const ClassifierModel model = ClassifierModel::read(folder);
    return probeClassifier(model, loadNetworkWeights(model.network, at::kCPU, folder),
                           sidecar.probes);
}

} // namespace

EngineJob classifierEngine()
{
    return {.name = ClassifierJob::typeName,
            .run = trainClassifier,
            .probe = probeClassifierFolder,
            .commands = {{"classify", answerClassify}}};
}

} // namespace lathe
