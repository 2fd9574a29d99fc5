#include "jobs/dropped_files.h"

#include "base/strings.h"
#include "data/corpus/folders.h"
#include "data/tables/cells/cells.h"
#include "data/tables/table_parts.h"
#include "jobs/likely_jobs.h"
#include "models/sidecar/checks.h"

#include <algorithm>

namespace lathe {
namespace {

bool isDataFile(const Job& job, const Path& path)
{
    return !job.type().runsUserProgram && path.extension() != ".py" && path.extension() != ".sh" &&
           (!std::filesystem::is_directory(path) ||
            (kindOfFolder(path) == FolderKind::Other && holdsTable(path)));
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
    bool holdsTruth = false;
    for (const std::string& word : splitAt(name, '_')) {
        holdsLabels = holdsLabels || word == "y" || word == "labels";
        holdsTruth = holdsTruth || word == "truth" || word == "gold";
        if (!places.contains(word))
            continue;
        if (!place.empty() && place != places.at(word))
            return {};
        place = places.at(word);
    }
    if (place.empty())
        return holdsTruth ? "data.truth" : holdsLabels ? "data.labels" : "";
    return "data." + place + (holdsLabels ? "_labels" : "");
}

/// The jobs that the dropped files may be for, the likeliest first.
std::vector<const JobType*> jobTypesForFiles(const std::vector<Path>& files)
{
    const auto train = std::ranges::find(files, "data.train", placeNamedBy);
    const auto isOfRecords = [](const Path& file) {
        return placeNamedBy(file).empty() || placeNamedBy(file).ends_with("_table");
    };
    const bool areTwoTables =
        train == files.end() && std::ranges::count_if(files, isOfRecords) == 2;
    const TableShape shape = shapeOfTable(train != files.end() ? *train
                                          : areTwoTables ? *std::ranges::find_if(files, isOfRecords)
                                                         : files.front());
    if (areTwoTables && (shape == TableShape::Unknown || shape == TableShape::LabelledTexts))
        return jobTypesFor(TableShape::TwoTables);
    std::vector<const JobType*> types = jobTypesFor(shape);
    if (areTwoTables && (shape == TableShape::Features || shape == TableShape::Text))
        std::ranges::copy(jobTypesFor(TableShape::TwoTables), std::back_inserter(types));
    return types;
}

/// Gives the files whose names say nothing to a job that takes two tables, if they fill it exactly.
void placeTwoTables(const Job& job, std::map<std::string, std::vector<Path>>& filesByPlace)
{
    std::vector<Path>& unnamed = filesByPlace[""];
    std::vector<std::string> open;
    for (const std::string& key : {job.type().mainFile, job.type().secondFile}) {
        if (!filesByPlace.contains(key) &&
            (unnamed.size() == 2 || !job.givenValues().contains(key)))
            open.push_back(key);
    }
    if (job.type().secondFile.empty() || open.size() != unnamed.size())
        return;
    for (std::size_t place = 0; place < open.size(); ++place)
        filesByPlace[open[place]] = {unnamed[place]};
    unnamed.clear();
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
        job = Job(*jobTypesFor(TableShape::Text).front());
    const std::string main = job.type().mainFile;
    if (job.type().takesEveryFile) {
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
    if (!keepsItsData)
        placeTwoTables(job, filesByPlace);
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

bool mayBeModel(const Path& path)
{
    const FolderKind kind = kindOfFolder(path);
    return std::filesystem::is_directory(path) && kind != FolderKind::Corpus &&
           kind != FolderKind::Tokenizer;
}

std::optional<Job> jobWithPath(const std::optional<Job>& edited, const Path& path)
{
    std::optional<Job> taken;
    if (edited && edited->type().takePath != nullptr)
        taken = edited->type().takePath(edited, path);
    for (const JobType& type : jobTypes()) {
        if (!taken && type.takePath != nullptr)
            taken = type.takePath(std::nullopt, path);
    }
    return taken;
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
            placed.job = jobWithPath(placed.job, path).value_or(placed.job);
    }
    if (files.empty())
        return placed;
    if (placed.job.type().runsUserProgram) {
        placed.unplaced = files;
        return placed;
    }
    if (mayPickJob && placed.job.givenValues().empty()) {
        const auto types = jobTypesForFiles(files);
        placed.job = Job(*types.front());
        for (std::size_t i = 0; types.size() > 1 && i < types.size(); ++i)
            placed.jobChoices.push_back(types[i]->name);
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
