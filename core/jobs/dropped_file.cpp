#include "jobs/dropped_file.h"

#include "datasets/record_text.h"
#include "jobs/classifier_job.h"
#include "jobs/classifier_model.h"
#include "jobs/corpus_job.h"
#include "jobs/cross_encoder_job.h"
#include "jobs/encode_job.h"
#include "jobs/merges_job.h"
#include "jobs/predict_job.h"
#include "jobs/tokenizer_job.h"
#include "tables/cells.h"

#include "base/strings.h"
#include "jobs/command_job.h"
#include <algorithm>

namespace lathe {
namespace {

/// A corpus is trained on or encoded, and a trained tokenizer brings its corpus along.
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

Job withAnotherSource(Job job, const Path& file)
{
    Json sources = Json::array({file.string()});
    if (job.givenValues().contains("data.sources"))
        sources.insert(sources.begin(), job.value("data.sources"));
    job.set("data.sources", sources, {});
    return job;
}

} // namespace

const JobType& likelyJobType(const TablePreview& table)
{
    const std::vector<std::string>& names = table.layout.columns;
    const auto hasSide = [&](SidedName::Side side) {
        return std::ranges::any_of(
            names, [&](const auto& name) { return parseSidedName(name).side == side; });
    };
    std::size_t texts = 0;
    for (std::size_t column = 0; column < names.size(); ++column)
        texts += std::ranges::any_of(
                     table.rows,
                     [&](const auto& row) { return !row[column].empty() && !isValue(row[column]); })
                     ? 1
                     : 0;
    if (texts == names.size() && (texts == 1 || std::ranges::count(names, "doc_id") > 0))
        return jobType(CorpusJob::typeName);
    if (texts == 2 && names.size() == 2)
        return jobType(MergesJob::typeName);
    const bool sided = hasSide(SidedName::Side::Left) && hasSide(SidedName::Side::Right);
    const bool pairs = names.size() <= 4 ? sided || (texts >= 2 && texts + 1 >= names.size())
                                         : sided && texts >= 2;
    return jobType(pairs ? CrossEncoderJob::typeName : ClassifierJob::typeName);
}

Job withDroppedPath(const Job& job, const Path& path)
{
    if (job.type().name == CommandJob::typeName || path.extension() == ".py" ||
        path.extension() == ".sh")
        return withScript(job, path);
    if (const FolderKind kind = kindOfFolder(path);
        kind == FolderKind::Corpus || kind == FolderKind::Tokenizer)
        return withTextFolder(job, path, kind);
    Job changed = job;
    if (std::filesystem::is_directory(path)) {
        const bool onlyPredicts = job.type().name != CrossEncoderJob::typeName ||
                                  ClassifierModel::isIn(path) || MergeConfig::isIn(path);
        if (onlyPredicts && job.type().name != PredictJob::typeName)
            changed = Job(jobType(PredictJob::typeName));
        changed.set("model.source", path.string(), {});
        return changed;
    }
    if (job.type().name == CorpusJob::typeName)
        return withAnotherSource(job, path);
    if (job.type().option(job.type().mainFile).kind == OptionInfo::Kind::Folder)
        return withAnotherSource(Job(jobType(CorpusJob::typeName)), path);
    for (const auto& [key, value] : job.givenValues().items()) {
        if (job.givenValues().contains(job.type().mainFile) &&
            (key == "name" || key.starts_with("data.")))
            changed.set(key, nullptr, {});
    }
    changed.set(job.type().mainFile, path.string(), {});
    return changed;
}

} // namespace lathe
