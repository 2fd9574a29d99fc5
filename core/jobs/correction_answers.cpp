#include "jobs/corrections.h"

#include "base/hash.h"
#include "jobs/evaluated_rows.h"
#include "system/file_lock.h"

namespace lathe {
namespace {

/// A run's corrections.csv, which starts as a copy of those of its job.
struct RunCorrections {
    Job job;
    Path file;
    std::vector<Correction> given;
    std::vector<Correction> all;

    explicit RunCorrections(const RunFolder& run)
        : job(run.job()), file(run.path() / "corrections.csv")
    {
        if (job.givenValues().contains(correctionsKey))
            given = readCorrections(job.value(correctionsKey).get<std::string>());
        all = pathExists(file) ? readCorrections(file) : given;
    }

    std::string fileOf(const std::string& split) const
    {
        return fileKeyOf(job, split).substr(std::string_view("data.").size());
    }

    NewCorrections news(const std::string& split) const
    {
        std::map<std::pair<std::string, std::int64_t>, std::string> before;
        for (const Correction& each : given)
            before[{each.file, each.row}] = each.label;
        NewCorrections found{.file = file};
        for (const Correction& each : all) {
            if (before[{each.file, each.row}] == each.label)
                continue;
            ++found.count;
            if (each.file == fileOf(split))
                found.labels[each.row] = each.label;
        }
        return found;
    }
};

NewCorrections listCorrections(const ListCorrections& question, const RunQuestionContext& context)
{
    return RunCorrections(context.run).news(question.split);
}

/// Throws InputError if the split's file is no longer what the run read, since a row's number could
/// then lead to another row.
void requireRowsAsRead(const Job& job, const std::string& split, const RunQuestionContext& context)
{
    const Path file = job.value(fileKeyOf(job, split)).get<std::string>();
    const auto problem = context.recent.get(
        context.run.predictionsFile(split).native() + encoded(FileStamp::of(file)),
        [&] { return EvaluatedRows::read(context.run, split).textProblem; });
    if (!problem->empty())
        throw InputError(*problem);
}

NewCorrections correctLabel(const CorrectLabel& question, const RunQuestionContext& context)
{
    const FileLock lock = FileLock::waitFor(context.run.labelsLockFile(), context.progress);
    RunCorrections corrections(context.run);
    const std::string file = corrections.fileOf(question.split);
    const auto isOfRow = [&](const Correction& each) {
        return each.file == file && each.row == question.row;
    };
    const auto given = std::ranges::find_if(corrections.given, isOfRow);
    std::erase_if(corrections.all, isOfRow);
    if (given != corrections.given.end()) {
        corrections.all.push_back(*given);
        corrections.all.back().label = question.label;
    } else if (question.label != question.was) {
        requireRowsAsRead(corrections.job, question.split, context);
        const auto checks = checksOfRows(corrections.job, file, {question.row});
        if (checks.empty())
            throw InputError(
                msg("The content of %1 has changed since the run was launched.", "data." + file));
        corrections.all.push_back(
            {file, question.row, question.label, question.was, checks.begin()->second});
    }
    replaceFile(corrections.file, correctionsAsCsv(corrections.all));
    return corrections.news(question.split);
}

Job jobWithCorrections(const JobWithCorrections&, const RunQuestionContext& context)
{
    RunCorrections corrections(context.run);
    const std::string text = correctionsAsCsv(corrections.all);
    // Outside the run, so that the next one can do without it.
    const Path copy = context.run.workspace() / "corrections" /
                      (hashOf(text).substr(0, shortHashLength) + ".csv");
    createFolders(copy.parent_path());
    replaceFile(copy, text);
    const std::string name = context.run.labels().name;
    corrections.job.set(correctionsKey, copy.string(), {});
    corrections.job.set("name", name.ends_with(" corrected") ? name : name + " corrected", {});
    return corrections.job;
}

} // namespace

RunAnswerers correctionAnswerers()
{
    return {answerer(listCorrections), answerer(correctLabel), answerer(jobWithCorrections)};
}

} // namespace lathe
