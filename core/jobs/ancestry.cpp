#include "jobs/ancestry.h"

#include "jobs/starting_point.h"
#include "options/fingerprint.h"

namespace lathe {
namespace {

/// The folder of the run that made the model, if the model is still its output or checkpoint.
std::optional<Path> enclosingRun(const Path& model, const std::string& run)
{
    const Path parent = std::filesystem::weakly_canonical(model / sidecarFileName).parent_path();
    for (const Path& folder : {parent.parent_path(), parent.parent_path().parent_path()}) {
        if (folder.filename() == run && pathExists(folder / "run.json"))
            return folder;
    }
    return std::nullopt;
}

/// Recomputes the inputs that one run trained on, without its ancestors', by preparing its job
/// again. Empty if its options or data no longer match its fingerprint.
std::optional<TrainedInputs> rereadTrainedInputs(const Path& run, const Progress& progress)
{
    try {
        const Json stored = readJsonFile(run / "run.json").value("fingerprint", Json::object());
        Job job = Job::read(run / "config.yaml");
        job.setRules(rulesOf(stored));
        job.set("compute.device", "cpu", {});
        job.set("compute.precision", "auto", {});
        PreparedJob prepared = job.prepare(Preparation::Launch, progress);
        requireSameFingerprint(stored, prepared);
        return std::move(prepared.trainedInputs);
    } catch (const InputError&) {
        return std::nullopt; // the run or its data is gone, or has changed
    }
}

/// Reads a run's trained_inputs.bin. For a run without one, as under DataRules::Version1, rebuilds
/// the file from the data of the run and of its ancestors.
std::optional<TrainedInputs> trainedInputsOf(const Path& run, const std::vector<Ancestor>& lineage,
                                             const Progress& progress)
{
    const Path file = run / trainedInputsFileName;
    try {
        return TrainedInputs::read(file);
    } catch (const InputError&) {
        // A missing or damaged file is rebuilt below.
    }
    TrainedInputs all;
    for (const Ancestor& ancestor : lineage) {
        const auto own = rereadTrainedInputs(run.parent_path() / ancestor.run, progress);
        if (!own)
            return std::nullopt;
        all.add(*own);
    }
    try {
        all.write(file);
    } catch (const Error&) {
        // The run may be another user's. The next call then reads its data again.
    }
    return all;
}

} // namespace

TrainedInputs inheritedInputs(const Job& job, bool drawsASplit, const Progress& progress)
{
    const bool isFork = !job.value(startKey).is_null();
    const std::string key = isFork ? startKey : "model.source";
    if (job.rules() == DataRules::Version1 || !job.type().has(key) || !job.value(key).is_string())
        return {};
    const Path model = job.value(key).get<std::string>();
    if (!model.is_absolute())
        return {}; // a name on the hub
    if (const Path own = model.parent_path() / inheritedInputsFileName;
        model.filename() == "start" && pathExists(own))
        return TrainedInputs::read(own);
    const auto sidecar = blaming(key, [&] { return ModelSidecar::read(model); });
    if (!sidecar || sidecar->job != job.type().name)
        return {};
    if (const auto run = enclosingRun(model, sidecar->run)) {
        if (auto inputs = trainedInputsOf(*run, sidecar->lineage(), progress))
            return std::move(*inputs);
    }
    if (!drawsASplit || job.value("training.unseen_data") == true)
        return {};
    throw InputError(
        msg("Nothing records which rows the model in %1 was trained on, so those that are set "
            "aside could be among them. Start from its run's own folder, give the splits as files, "
            "or set training.unseen_data if it has seen none of this data.",
            model),
        "training.unseen_data", {"true"});
}

void recordTrainedInputs(PreparedJob& prepared, std::vector<std::uint64_t> trainingKeys,
                         TrainedInputs inherited)
{
    if (!inherited.empty())
        prepared.fingerprint["the rows that its ancestors trained on"] = inherited.hash();
    prepared.trainedInputs = TrainedInputs(std::move(trainingKeys));
    prepared.trainedInputs.add(inherited);
    prepared.inheritedInputs = std::move(inherited);
}

InputError nothingUnseen(const Path& file, const std::string& key)
{
    return InputError(msg("The starting weights were trained on too many rows of %1 to leave any "
                          "for %2. Give that a file of its own.",
                          file, key),
                      key);
}

} // namespace lathe
