#include "jobs/dropped_files.h"

#include "base/strings.h"
#include "data/tables/cells/cells.h"
#include "data/tables/table_parts.h"
#include "jobs/classifier/classifier_model.h"
#include "jobs/command/command_job.h"
#include "jobs/corpus/corpus_job.h"
#include "jobs/cross_encoder/cross_encoder_job.h"
#include "jobs/encode/encode_job.h"
#include "jobs/likely_jobs.h"
#include "jobs/merges/merges_job.h"
#include "jobs/predict/predict_job.h"
#include "jobs/tokenizer/tokenizer_job.h"
#include "models/sidecar/checks.h"

#include <algorithm>

namespace lathe {
namespace {

/// The tokenizer or encode job for a dropped corpus or tokenizer folder. A tokenizer also fills an
/// empty data.corpus with the corpus that it was trained on.
Job withTextFolder(const Job& job, const Path& folder, FolderKind kind)
{
    const bool encodes = kind == FolderKind::Tokenizer || job.type().name == EncodeJob::typeName;
    const JobType& type = jobType(encodes ? EncodeJob::typeName : TokenizerJob::typeName);
    Job changed = &type == &job.type() ? job : Job(type);
    changed.set(kind == FolderKind::Corpus ? "data.corpus" : "data.tokenizer", folder.string(), {});
    if (!changed.givenValues().contains("data.corpus")) {
        if (const auto text = recordedInput(readManifest(folder, kind), "train.txt"))
            changed.set("data.corpus", text->first.parent_path().string(), folder);
    }
    return changed;
}

Job withScript(const Job& job, const Path& path)
{
    const JobType& type = jobType(CommandJob::typeName);
    Job changed = &type == &job.type() ? job : Job(type);
    const bool isFolder = std::filesystem::is_directory(path);
    changed.set("directory", (isFolder ? path : path.parent_path()).string(), {});
    const std::string file =
        "./" + replaced(replaced(path.filename().string(), "{", "{{"), "}", "}}");
    if (path.extension() == ".py" || path.extension() == ".sh")
        changed.set("command", Json::array({path.extension() == ".py" ? "python3" : "bash", file}),
                    {});
    else if (!isFolder)
        changed.set("command", Json::array({file}), {});
    return changed;
}

bool isDataFile(const Job& job, const Path& path)
{
    return job.type().name != CommandJob::typeName && path.extension() != ".py" &&
           path.extension() != ".sh" &&
           (!std::filesystem::is_directory(path) ||
            (kindOfFolder(path) == FolderKind::Other && holdsTable(path)));
}

/// The job with a dropped script or folder applied. Either may change the job's type.
Job withScriptOrFolder(const Job& job, const Path& path)
{
    if (job.type().name == CommandJob::typeName || !std::filesystem::is_directory(path))
        return withScript(job, path);
    if (const FolderKind kind = kindOfFolder(path);
        kind == FolderKind::Corpus || kind == FolderKind::Tokenizer)
        return withTextFolder(job, path, kind);
    const bool onlyPredicts = job.type().name != CrossEncoderJob::typeName ||
                              ClassifierModel::isIn(path) || MergeConfig::isIn(path);
    Job changed = onlyPredicts && job.type().name != PredictJob::typeName
                      ? Job(jobType(PredictJob::typeName))
                      : job;
    changed.set("model.source", path.string(), {});
    return changed;
}

/// The option that a file's name says it is for, such as data.test for "churn_test.csv"; else "".
std::string placeNamedBy(const Path& file)
{
    static const std::map<std::string, std::string> places{
        {"train", "train"},        {"training", "train"},    {"trn", "train"},
        {"valid", "validation"},   {"val", "validation"},    {"validation", "validation"},
        {"dev", "validation"},     {"test", "test"},         {"testing", "test"},
        {"tst", "test"},           {"tablea", "left_table"}, {"left", "left_table"},
        {"tableb", "right_table"}, {"right", "right_table"}};
    const std::string name = replaced(columnKey(file.filename().string()), "table_", "table");
    std::string place;
    bool holdsLabels = false;
    for (const std::string& word : splitAt(name, '_')) {
        holdsLabels = holdsLabels || word == "y" || word == "labels";
        if (!places.contains(word))
            continue;
        if (!place.empty() && place != places.at(word))
            return {};
        place = places.at(word);
    }
    return place.empty() ? place : "data." + place + (holdsLabels ? "_labels" : "");
}

bool namesFile(const Job& job, const Path& file)
{
    return std::ranges::any_of(flattened(job.givenValues()),
                               [&](const auto& entry) { return entry.second == file.string(); });
}

/// Clears the name and all data.* options of a job that has a main file, since they describe the
/// file that is being replaced.
Job withoutItsData(const Job& job)
{
    Job changed = job;
    for (const auto& [key, value] : job.givenValues().items()) {
        if (job.givenValues().contains(job.type().mainFile) &&
            (key == "name" || key.starts_with("data.")))
            changed.set(key, nullptr, {});
    }
    return changed;
}

void placeDataFiles(PlacedFiles& placed, const std::vector<Path>& files, bool keepsItsData)
{
    Job& job = placed.job;
    if (job.type().option(job.type().mainFile).kind == OptionInfo::Kind::Folder)
        job = Job(jobType(CorpusJob::typeName));
    const std::string main = job.type().mainFile;
    if (job.type().name == CorpusJob::typeName) {
        for (const Path& file : files)
            job = withFileAt(job, main, file);
        return;
    }
    std::map<std::string, std::vector<Path>> filesByPlace;
    for (const Path& file : files) {
        const std::string place = placeNamedBy(file);
        const bool isOnlyFile = files.size() == 1 && !job.givenValues().contains(main);
        filesByPlace[isOnlyFile ? main : job.type().has(place) ? place : ""].push_back(file);
    }
    if (!keepsItsData && !filesByPlace.contains(main) && filesByPlace[""].size() == 1)
        std::swap(filesByPlace[main], filesByPlace[""]);
    if (!keepsItsData && filesByPlace.contains(main))
        job = withoutItsData(job);
    for (const auto& [place, claimants] : filesByPlace) {
        const bool isTaken = keepsItsData && job.givenValues().contains(place);
        if (place.empty() || isTaken || claimants.size() > 1)
            placed.unplaced.insert(placed.unplaced.end(), claimants.begin(), claimants.end());
        else
            job = withFileAt(job, place, claimants.front());
    }
}

} // namespace

bool isJobFile(const Path& path)
{
    const std::string suffix = lowered(path.extension().string());
    return suffix == ".yaml" || suffix == ".yml";
}

PlacedFiles placeDroppedFiles(const Job& job, std::vector<Path> paths, bool mayPickJob)
{
    PlacedFiles placed{job};
    if (const auto found = std::ranges::find_if(paths, isJobFile); found != paths.end()) {
        placed.job = Job::read(*found);
        placed.base = found->parent_path();
        paths.erase(found);
        std::erase_if(paths, [&](const Path& path) { return namesFile(placed.job, path); });
    }
    std::vector<Path> files;
    for (const Path& path : paths) {
        if (isDataFile(job, path))
            files.push_back(path);
        else
            placed.job = withScriptOrFolder(placed.job, path);
    }
    if (files.empty())
        return placed;
    if (placed.job.type().name == CommandJob::typeName) {
        placed.unplaced = files;
        return placed;
    }
    if (mayPickJob && placed.job.givenValues().empty()) {
        const auto train = std::ranges::find(files, "data.train", placeNamedBy);
        const auto types = likelyJobTypes(train == files.end() ? files.front() : *train);
        placed.job = Job(*types.front());
        if (types.size() > 1)
            placed.jobChoices = types;
    }
    placeDataFiles(placed, files, !placed.base.empty());
    return placed;
}

std::vector<const OptionInfo*> placesForFiles(const JobType& type)
{
    std::vector<const OptionInfo*> places;
    for (const OptionInfo& option : type.options) {
        if (option.key.starts_with("data.") &&
            (option.kind == OptionInfo::Kind::File || option.kind == OptionInfo::Kind::NamedFiles))
            places.push_back(&option);
    }
    return places;
}

Job withFileAt(Job job, const std::string& key, const Path& file)
{
    const bool adds = job.type().option(key).kind == OptionInfo::Kind::NamedFiles &&
                      job.givenValues().contains(key);
    job.set(key, adds ? Json::array({job.value(key), file.string()}) : Json(file.string()), {});
    return job;
}

} // namespace lathe
