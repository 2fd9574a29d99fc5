#include "toy/toy_job.h"

#include "runs/run_context.h"

namespace lathe {
namespace {

PreparedJob prepareToy(const Job& given, Preparation, const Progress&)
{
    auto job = given.as<ToyJob>();
    if (job.run.name.empty())
        job.run.name = job.word;
    return {Job::from(job)};
}

RunState runToy(RunContext& run)
{
    const auto job = run.job().as<ToyJob>();
    run.folder().writeResult({{"letters", job.repeats * std::ssize(job.word)}});
    return RunState::Finished;
}

} // namespace

void ToyJob::describe(OptionSet& set)
{
    run.describe(set);
    set.add("data.word", &word, msg("Word"), msg("What to repeat.")).required();
    set.add("data.repeats", &repeats, msg("Repeats"), msg("How often to repeat it.")).range(1, 9);
}

JobType ToyJob::type()
{
    return {.name = typeName,
            .title = msg("Repeat a word"),
            .summary = msg("Counts the letters of a repeated word."),
            .mainFile = "data.word",
            .options = optionsOf<ToyJob>(),
            .prepare = prepareToy,
            .run = runToy};
}

} // namespace lathe
