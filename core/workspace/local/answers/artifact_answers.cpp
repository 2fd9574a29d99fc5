#include "workspace/local/answers/artifact_answers.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"
#include "data/corpus/verification.h"
#include "jobs/run_model.h"
#include "models/architectures/model_folder.h"
#include "models/sidecar/model_checks.h"
#include "models/weights/tensor_statistics.h"
#include "runs/checkpoints.h"
#include "scheduler/libtorch_fetch.h"
#include "system/missing_dependency.h"
#include "workspace/api/artifact_questions.h"

namespace lathe {
namespace {

bool hasNlaSidecar(const std::string& location)
{
    return isRemoteSource(location) || std::filesystem::exists(nlaSidecarPath(location));
}

bool hasOwnSidecar(const std::string& location)
{
    return !isRemoteSource(location) && std::filesystem::exists(Path(location) / sidecarFileName);
}

std::vector<LineageEntry> lineageOf(const ModelSidecar& sidecar)
{
    std::vector<LineageEntry> entries;
    for (const Ancestor& ancestor : sidecar.lineage())
        entries.push_back({LineageEntry::Kind::Weights, ancestor.run, ancestor.step});
    if (!sidecar.baseModel.empty())
        entries.push_back({LineageEntry::Kind::Base, sidecar.baseModel});
    return entries;
}

std::vector<LineageEntry> nlaLineageOf(const Json& sidecar)
{
    std::vector<LineageEntry> entries;
    for (const auto& [key, kind] : {std::pair("parent_checkpoints", LineageEntry::Kind::Weights),
                                    {"base_checkpoint", LineageEntry::Kind::Base},
                                    {"trained_on", LineageEntry::Kind::Data}}) {
        const Json names = sidecar.contains(key) ? sidecar[key] : Json();
        for (auto name = names.rbegin(); name != names.rend(); ++name)
            entries.push_back(
                {kind, name->is_string() ? name->get<std::string>() : briefValue(*name)});
    }
    return entries;
}

void addSidecar(Artifact& artifact, const Progress& progress)
{
    const Path own = Path(artifact.location) / sidecarFileName;
    artifact.isNla = !hasOwnSidecar(artifact.location) && hasNlaSidecar(artifact.location);
    if (artifact.isNla)
        artifact.sidecar = findNlaSidecar(artifact.location, progress);
    else if (hasOwnSidecar(artifact.location))
        artifact.sidecar = {own, readYamlText(own)};
    if (artifact.isNla && !artifact.sidecar)
        throw InputError(msg("There is no sidecar at %1.", artifact.location));
    if (!artifact.sidecar)
        return;
    artifact.sidecarValues =
        parseYaml(artifact.sidecar->text, artifact.sidecar->origin, YamlSchema::PyYaml).value;
    if (artifact.isNla) {
        artifact.lineage = nlaLineageOf(artifact.sidecarValues);
    } else if (const auto sidecar = ModelSidecar::read(artifact.location)) {
        artifact.lineage = lineageOf(*sidecar);
        artifact.canExport = !sidecar->tensors.empty();
    }
}

/// Checks the headers, and with `values` also that every value is finite.
void checkTensors(const Path& path, bool values, Checks& checks, const Progress& progress)
{
    const TensorSet set(path);
    const std::vector<TensorStatistics> statistics =
        values ? measureTensors(set, progress) : std::vector<TensorStatistics>();
    bool sound = true;
    for (std::size_t i = 0; i < statistics.size(); ++i) {
        if (!statistics[i].isSound())
            checks.fail("tensors", msg("%1 in %2 holds %3 NaN and %4.",
                                       inQuotes(set.tensors()[i].name), path, statistics[i].nans,
                                       countOf(static_cast<std::int64_t>(statistics[i].infinities),
                                               "infinite value")));
        sound = sound && statistics[i].isSound();
    }
    if (sound)
        checks.add({"tensors", Check::Outcome::Passed, {}, nullptr, set.tensors().size()});
}

void checkOwnModel(const Path& folder, WorkerClient& worker, Checks& checks,
                   const Progress& progress)
{
    const ModelSidecar sidecar = ModelSidecar::read(folder).value();
    checkModelFiles(folder, sidecar, checks, progress);
    if (const Message damage = checks.passed() ? damageToCheckpoint(folder) : Message();
        !damage.empty())
        checks.fail("files", damage);
    // checkProbes() would turn a failed fetch into a failed check, and no desktop would hear of it.
    const bool hasScores = !sidecar.probes.empty() && !sidecar.probes.front().scores.empty();
    if (MissingDependencies::areCollected() && hasScores && checks.passed())
        provideLibTorchForCpu(worker.program().parent_path(), progress);
    const auto askWorker = [&](const Path& model) {
        provideLibTorchForCpu(worker.program().parent_path(), progress);
        return probesFromJson(
            worker.ask({{"command", "probe"}, {"model", model.string()}}).at("probes"));
    };
    checkProbes(folder, sidecar, askWorker, checks);
}

void checkTextFolder(const Verify& request, const Path& folder, Checks& checks,
                     const Progress& progress)
{
    const Verification found = verifyFolder(
        folder, {.corpus = request.corpus, .tokenizer = request.nla.tokenizer}, progress);
    if (found.problems.empty())
        checks.add({"content"});
    for (const Message& problem : found.problems)
        checks.fail("content", problem);
    for (const Message& note : found.notes)
        checks.skip("content", note);
}

std::string kindOfWeights(const Path& weights)
{
    return weights.empty()                           ? "sidecar"
           : !std::filesystem::is_directory(weights) ? "tensors"
           : parseStepName(weights.filename())       ? "checkpoint"
                                                     : "model";
}

Artifact openArtifact(const OpenArtifact& question, const InspectionContext& context)
{
    Artifact artifact{requireArtifact(question.location)};
    const auto attempt = [](Message& problem, const auto& action) {
        try {
            action();
        } catch (const InputError& error) {
            problem = error.message();
        }
    };
    attempt(artifact.sidecarProblem, [&] { addSidecar(artifact, context.progress); });
    const Path path = artifact.location;
    const Path weights = path.filename() == nlaFileName ? path.parent_path() : path;
    if (!isRemoteSource(question.location) && TensorSet::isAt(weights)) {
        artifact.weights = weights;
        attempt(artifact.tensorProblem, [&] { artifact.tensors = TensorSet(weights).tensors(); });
    }
    artifact.kind = kindOfWeights(artifact.weights);
    return artifact;
}

Checks verifyArtifact(const Verify& request, const InspectionContext& context)
{
    const Progress& progress = context.progress;
    std::string location = settledLocation(request.location);
    if (const Path file = location;
        file.filename() == weightsFileName && hasOwnSidecar(file.parent_path()))
        location = file.parent_path();
    const bool local = !isRemoteSource(location);
    const bool isText = local && kindOfFolder(location) != FolderKind::Other;
    const bool isNla = hasNlaSidecar(location);
    if (!isText && !isArtifact(location))
        throw InputError(std::filesystem::exists(location)
                             ? msg("%1 is not a model, a checkpoint, a sidecar, a corpus, a "
                                   "trained tokenizer or token data.",
                                   location)
                             : msg("%1 does not exist.", location));
    Checks checks;
    if (isNla) {
        NlaRequest nla = request.nla;
        nla.source = location;
        checks = resolveNla(nla, progress).checks;
    }
    if (isText)
        checkTextFolder(request, location, checks, progress);
    try {
        if (hasOwnSidecar(location) && (!isText || checks.passed()))
            checkOwnModel(location, context.worker, checks, progress);
        else if (local && TensorSet::isAt(location))
            checkTensors(location, !isNla, checks, progress);
    } catch (const InputError& error) {
        checks.fail("files", error.message());
    }
    if (!isNla && !isText && !hasOwnSidecar(location))
        checks.skip("sidecar",
                    msg("There is no sidecar, so nothing says what the weights should be."));
    if (hasOwnSidecar(location) && !isNla && !request.nla.tokenizer.empty())
        checkOtherTokenizer(location, locateTokenizer(request.nla.tokenizer, progress), checks);
    return checks;
}

std::optional<Message> findDamage(const FindDamage& question, const InspectionContext& context)
{
    const Path& folder = question.checkpoint.folder;
    if (!question.checkpoint.isOutput) {
        const Message damage = damageToCheckpoint(folder);
        return pathExists(folder) ? std::optional(damage) : std::nullopt;
    }
    try {
        Checks checks;
        checkModelFiles(folder, ModelSidecar::read(folder).value_or(ModelSidecar()), checks,
                        context.progress);
        return sentences(checks.messages(Check::Outcome::Failed));
    } catch (const InputError& error) {
        return error.message();
    }
}

MeasureTensors::Answer measureWeights(const MeasureTensors& question,
                                      const InspectionContext& context)
{
    return measureTensors(TensorSet(question.weights), context.progress);
}

Histogram countHistogram(const CountHistogram& question, const InspectionContext& context)
{
    return histogramOf(TensorSet(question.weights), question.tensor, context.progress);
}

CompareTensors::Answer compareWeights(const CompareTensors& question,
                                      const InspectionContext& context)
{
    return compareTensors(TensorSet(question.first), TensorSet(question.second), context.progress);
}

NlaResolution resolveSidecar(const ResolveSidecar& question, const InspectionContext& context)
{
    return resolveNla(question.request, context.progress);
}

} // namespace

std::string settledLocation(const std::string& location)
{
    if (isRemoteSource(location))
        return location;
    const Path given = resolvePath(location, ".");
    const Path path =
        std::filesystem::exists(given) ? given : resolvePath(withoutSlice(location), ".");
    if (path.filename() == sidecarFileName)
        return path.parent_path();
    const RunFolder run(path);
    const bool trains = std::filesystem::exists(run.recordFile()) &&
                        !Checkpoints(run).steps().empty() && !std::filesystem::exists(run.output());
    return trains ? modelFolderOf(run) : outputIfRun(path);
}

bool isArtifact(const std::string& location)
{
    const std::string settled = settledLocation(location);
    return hasNlaSidecar(settled) || hasOwnSidecar(settled) || TensorSet::isAt(settled);
}

std::string requireArtifact(const std::string& location)
{
    std::string settled = settledLocation(location);
    if (!isArtifact(settled))
        throw InputError(std::filesystem::exists(settled)
                             ? msg("%1 is not a safetensors file, a model folder or a sidecar, and "
                                   "has no sidecar beside it.",
                                   settled)
                             : msg("%1 does not exist.", settled));
    return settled;
}

InspectionAnswerers artifactAnswerers()
{
    return {answerer(openArtifact),   answerer(verifyArtifact), answerer(findDamage),
            answerer(measureWeights), answerer(countHistogram), answerer(compareWeights),
            answerer(resolveSidecar)};
}

} // namespace lathe
