#include "workspace/api/verdict_questions.h"

#include "compare/comparison.h"
#include "compare/verdict_side.h"
#include "workspace/api/workspace.h"

namespace lathe {
namespace {

EvaluatedRows fetchEvaluatedRows(const PlacedRun& placed, const std::string& split,
                                 const Progress& progress)
{
    ReadEvaluatedRows question{placed.run.folder, split};
    auto [all, total] = placed.workspace->inspect(question, progress);
    WireReader::require(!all.rows.empty() && all.metric >= PairedMetric::F1 &&
                        all.metric <= PairedMetric::Accuracy);
    while ((question.first = all.rows.size()) < total) {
        progress.report({msg("Fetching the predictions"), std::ssize(all.rows),
                         static_cast<std::int64_t>(total)});
        ReadEvaluatedRows::Answer more = placed.workspace->inspect(question, progress);
        if (more.total != total || more.page.rows.empty())
            throw InputError(msg("The predictions of %1 changed while they were read. Try again.",
                                 placed.run.labels.name));
        std::ranges::move(more.page.rows, std::back_inserter(all.rows));
    }
    return all;
}

} // namespace

bool allowsVerdict(std::span<const RunSummary> runs)
{
    return runs.size() == 2 || groupedBySeed(runs).size() == 2;
}

RunVerdict compareAnywhere(const std::vector<PlacedRun>& runs, std::int64_t seed,
                           std::uint64_t mostRows, const Progress& progress)
{
    const PlacedRun& first = runs.at(0);
    const PlacedRun& second = runs.at(1);
    if (runs.size() == 2 && first.workspace == second.workspace)
        return first.workspace->compare({first.run.id, second.run.id, seed, mostRows}, progress);
    const auto sideOf = [&](const PlacedRun& placed) -> VerdictSide {
        return {
            placed.run,
            [&](const std::string& split) { return fetchEvaluatedRows(placed, split, progress); },
            [&](const Path& file) {
                return placed.workspace->inspect(HashDataFile{file}, progress);
            }};
    };
    if (runs.size() > 2) {
        std::vector<RunSummary> summaries(runs.size());
        std::ranges::transform(runs, summaries.begin(), &PlacedRun::run);
        const auto groups = groupedBySeed(summaries);
        std::array<std::vector<VerdictSide>, 2> sides;
        for (const std::size_t group : {0, 1}) {
            for (const std::size_t run : groups.at(group))
                sides.at(group).push_back(sideOf(runs[run]));
        }
        return compareSeedGroups(sides, seed, progress);
    }
    RunVerdict verdict = compareSides(sideOf(first), sideOf(second), seed, progress);
    limitChangedRows(verdict, mostRows);
    return verdict;
}

} // namespace lathe
