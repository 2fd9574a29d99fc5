#include "compare/verdict.h"

#include "base/hash.h"
#include "base/name_words.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "compare/comparison.h"
#include "compare/result_caveats.h"
#include "compare/seed_groups.h"
#include "compare/verdict_side.h"
#include "data/datasets/splits.h"

#include <algorithm>

namespace lathe {
namespace {

std::string nameInWords(const RunSummary& run, const RunSummary& other)
{
    return "“" + run.labels.name + "”" +
           (run.labels.name == other.labels.name ? " (" + run.id + ")" : "");
}

/// Throws InputError with the reason, unless both runs were evaluated on the same rows.
void requireSameRows(const EvaluatedRows& first, const EvaluatedRows& second,
                     const std::string& split, const std::function<bool()>& haveSameFile)
{
    const Message title = splitTitle(split);
    if (first.rows.size() != second.rows.size())
        throw InputError(
            msg("They were evaluated on different %1 rows: one has %2 and the other %3.", title,
                first.rows.size(), second.rows.size()));
    if (!std::ranges::equal(first.rows, second.rows, {}, &EvaluatedRows::Row::row,
                            &EvaluatedRows::Row::row))
        throw InputError(msg("They were evaluated on different %1 rows: each set other rows aside, "
                             "as runs with different seeds do. Give both the same data.%2.",
                             title, split));
    if (!std::ranges::equal(first.rows, second.rows, {}, &EvaluatedRows::Row::label,
                            &EvaluatedRows::Row::label))
        throw InputError(
            msg("They were evaluated on different %1 rows: their labels differ.", title));
    if (first.hash == second.hash)
        return;
    // The hash is of what the model read, so it also differs for other columns of one file.
    for (const EvaluatedRows* each : {&first, &second}) {
        if (!each->textProblem.empty())
            throw InputError(msg("Their %1 data has different hashes, and whether the rows are the "
                                 "same cannot be seen. %2",
                                 title, each->textProblem));
    }
    if (first.file.empty() || second.file.empty() || !haveSameFile())
        throw InputError(
            msg("They were evaluated on different %1 rows: the content of their files differs.",
                title));
}

std::string chooseSplit(const RunSummary& first, const RunSummary& second)
{
    for (const auto& [run, other] : {std::pair(&first, &second), {&second, &first}}) {
        const std::string name = nameInWords(*run, *other);
        if (run->imported)
            throw InputError(
                msg("%1 was imported, so it has no predictions for single rows.", name));
        if (run->state != RunState::Finished)
            throw InputError(msg("%1 has not finished, so it has no predictions yet.", name));
        if (!run->result.contains("validation"))
            throw InputError(
                msg("%1 is a %2 run, which is not evaluated on labelled rows.", name, run->job));
    }
    if (first.job != second.job)
        throw InputError(msg("One is a %1 run and the other a %2 run.", first.job, second.job));
    return first.result.contains("test") && second.result.contains("test") ? "test" : "validation";
}

/// Numbers the classes as they are met, with a match as class 1.
class ClassNumbers {
public:
    std::int32_t operator()(const std::string& name)
    {
        return m_numbers.try_emplace(name, m_numbers.size()).first->second;
    }

private:
    std::map<std::string, std::int32_t> m_numbers{{std::string(noMatchName), 0},
                                                  {std::string(matchName), 1}};
};

const char* nameOfMetric(PairedMetric metric)
{
    return std::array{"f1", "macro_f1", "accuracy"}.at(static_cast<std::size_t>(metric));
}

ModelPredictions predictionsIn(const EvaluatedRows& evaluated, ClassNumbers& classOf)
{
    const bool isRetrieval =
        evaluated.metric == PairedMetric::Accuracy; // it has as many classes as rows
    ModelPredictions model;
    for (const EvaluatedRows::Row& row : evaluated.rows) {
        model.labels.push_back(isRetrieval ? 1 : classOf(row.label));
        model.predictions.push_back(isRetrieval ? static_cast<std::int32_t>(row.isRight())
                                                : classOf(row.prediction));
    }
    return model;
}

void testRows(const EvaluatedRows& first, const EvaluatedRows& second, std::int64_t seed,
              RunVerdict& verdict, const Progress& progress)
{
    ClassNumbers classOf;
    const std::array models{predictionsIn(first, classOf), predictionsIn(second, classOf)};
    std::vector<PairedRow> paired;
    for (std::size_t i = 0; i < first.rows.size(); ++i) {
        const EvaluatedRows::Row& one = first.rows[i];
        const EvaluatedRows::Row& other = second.rows[i];
        paired.push_back({models[0].labels[i], models[0].predictions[i], models[1].predictions[i]});
        if (one.isRight() != other.isRight())
            verdict.changed.push_back({one.row,
                                       other.isRight(),
                                       one.label,
                                       {one.prediction, other.prediction},
                                       {one.score, other.score},
                                       {one.texts, other.texts}});
    }
    std::stable_partition(verdict.changed.begin(), verdict.changed.end(),
                          std::mem_fn(&ChangedRow::isFixed));
    verdict.rows = std::ssize(paired);
    verdict.metric = nameOfMetric(first.metric);
    verdict.test = pairedTest(paired, first.metric, seed, progress);
}

/// Whether the runs' options of the data differ only in which columns the model reads.
bool differOnlyInColumns(const RunSummary& first, const RunSummary& second)
{
    return std::ranges::all_of(
        differingOptions(std::array{first, second}), [](const OptionDifference& option) {
            return !option.key.starts_with("data.") || option.isHash() ||
                   isListed(option.key, "data.train data.select data.ignore data.categorical "
                                        "data.text data.left data.right data.fields");
        });
}

/// Throws InputError unless all runs have the same rows, or drew theirs from the same data.
void testSeeds(const std::array<std::vector<VerdictSide>, 2>& groups, std::int64_t seed,
               RunVerdict& verdict, const Progress& progress)
{
    const VerdictSide& firstSide = groups[0].front();
    verdict.split = "test";
    for (const std::vector<VerdictSide>& group : groups) {
        for (const VerdictSide& side : group)
            verdict.split =
                chooseSplit(firstSide.run, side.run) == "test" ? verdict.split : "validation";
    }
    const EvaluatedRows first = firstSide.readRows(verdict.split);
    std::array<std::vector<ModelPredictions>, 2> models;
    ClassNumbers classOf;
    bool haveSameRows = true;
    for (const std::size_t group : {0, 1}) {
        for (const VerdictSide& side : groups.at(group)) {
            progress.throwIfStopped();
            const EvaluatedRows other = &side == &firstSide ? first : side.readRows(verdict.split);
            const auto haveSameFile = [&] {
                return firstSide.hashData(first.file) == side.hashData(other.file);
            };
            const auto haveSameData = [&] {
                return other.hash == first.hash ||
                       (first.textProblem.empty() && other.textProblem.empty() &&
                        !first.file.empty() && !other.file.empty() &&
                        differOnlyInColumns(firstSide.run, side.run) && haveSameFile());
            };
            if (!std::ranges::equal(first.rows, other.rows, {}, &EvaluatedRows::Row::row,
                                    &EvaluatedRows::Row::row) &&
                haveSameData())
                haveSameRows = false;
            else
                requireSameRows(first, other, verdict.split, haveSameFile);
            models.at(group).push_back(predictionsIn(other, classOf));
        }
    }
    verdict.rows = std::ssize(first.rows);
    verdict.metric = nameOfMetric(first.metric);
    verdict.seeds = seedsTest(models, haveSameRows, first.metric, seed, progress);
    verdict.notes.push_back(
        haveSameRows
            ? msg("The interval counts both the spread between seeds and the luck of the rows.")
            : msg("The seeds set different rows aside, so their spread includes the luck of the "
                  "rows."));
}

Message verdictInWords(const PairedTest& test, const std::string& first, const std::string& second)
{
    if (test.verdict() == PairedTest::Verdict::Better)
        return msg("%1 is better than %2.", second, first);
    if (test.verdict() != PairedTest::Verdict::CannotTell)
        return msg("%1 is worse than %2.", second, first);
    if (test.fixed + test.broken == 0)
        return msg("Cannot tell whether %1 is better than %2: they get the same rows right.",
                   second, first);
    if (test.lower > 0 || test.upper < 0)
        return msg("Cannot tell whether %1 is better than %2: too few rows differ.", second, first);
    return msg("Cannot tell whether %1 is better than %2: a difference of this size could be the "
               "luck of the rows.",
               second, first);
}

} // namespace

RunVerdict compareRuns(const RunSummary& first, const RunSummary& second, std::int64_t seed,
                       const Progress& progress)
{
    const auto sideOf = [&](const RunSummary& run) -> VerdictSide {
        return {run,
                [&](const std::string& split) {
                    return EvaluatedRows::read(RunFolder(run.folder), split);
                },
                [&](const Path& file) { return hashFile(file, progress); }};
    };
    return compareSides(sideOf(first), sideOf(second), seed, progress);
}

void limitChangedRows(RunVerdict& verdict, std::uint64_t mostRows)
{
    std::array<std::uint64_t, 2> listed{};
    std::erase_if(verdict.changed,
                  [&](const ChangedRow& row) { return ++listed[row.isFixed ? 1 : 0] > mostRows; });
}

RunVerdict compareSides(const VerdictSide& firstSide, const VerdictSide& secondSide,
                        std::int64_t seed, const Progress& progress)
{
    const RunSummary& first = firstSide.run;
    const RunSummary& second = secondSide.run;
    RunVerdict verdict;
    try {
        verdict.split = chooseSplit(first, second);
        const EvaluatedRows one = firstSide.readRows(verdict.split);
        progress.throwIfStopped();
        const EvaluatedRows other = secondSide.readRows(verdict.split);
        requireSameRows(one, other, verdict.split, [&] {
            return firstSide.hashData(one.file) == secondSide.hashData(other.file);
        });
        testRows(one, other, seed, verdict, progress);
        if (const Message& problem = one.textProblem.empty() ? other.textProblem : one.textProblem;
            !problem.empty())
            verdict.notes.push_back(msg("The rows' text is missing. %1", problem));
    } catch (const InputError& error) {
        verdict.words = msg("There is no verdict. %1", error.message());
        return verdict;
    }
    verdict.words = verdictInWords(verdict.test.value(), nameInWords(first, second),
                                   nameInWords(second, first));
    for (const auto& [run, other] : {std::pair(&first, &second), {&second, &first}}) {
        if (const Message words = overlapInWords(run->result, verdict.split); !words.empty())
            verdict.notes.push_back(msg("For %1: %2", nameInWords(*run, *other), words));
    }
    if (verdict.split == "validation")
        verdict.notes.push_back(
            msg("Both runs chose their best step on these rows. A test split would be fairer."));
    verdict.notes.push_back(msg("This is about these two models. With other seeds, the same "
                                "options could come out differently."));
    return verdict;
}

RunVerdict compareSeedGroups(const std::array<std::vector<VerdictSide>, 2>& groups,
                             std::int64_t seed, const Progress& progress)
{
    RunVerdict verdict;
    try {
        testSeeds(groups, seed, verdict, progress);
    } catch (const InputError& error) {
        return {.words = msg("There is no verdict. %1", error.message())};
    }
    std::array<RunSummary, 2> named{groups[0].front().run, groups[1].front().run};
    for (RunSummary& run : named)
        run.labels.name = nameWithoutSeed(run.labels.name);
    const std::string first = nameInWords(named[0], named[1]);
    const std::string second = nameInWords(named[1], named[0]);
    verdict.words = verdict.outcome() == PairedTest::Verdict::Better
                        ? msg("%1 is better than %2.", second, first)
                    : verdict.outcome() == PairedTest::Verdict::Worse
                        ? msg("%1 is worse than %2.", second, first)
                        : msg("Cannot tell whether %1 is better than %2: a difference of this size "
                              "could be the luck of the seeds or the rows.",
                              second, first);
    if (groups[0].size() == 1 || groups[1].size() == 1)
        verdict.notes.push_back(
            msg("The single run is taken to vary between seeds as the others do."));
    if (verdict.split == "validation")
        verdict.notes.push_back(
            msg("The runs chose their best step on these rows. A test split would be fairer."));
    return verdict;
}

std::optional<PairedTest::Verdict> RunVerdict::outcome() const
{
    return test    ? std::optional(test->verdict())
           : seeds ? std::optional(seeds->verdict())
                   : std::nullopt;
}

Message RunVerdict::evidence() const
{
    const auto withSign = [](double value) {
        return (value < 0 ? "" : "+") + formatFixed(value, 4);
    };
    const Message counted =
        split == "test" ? countOf(rows, "test row") : countOf(rows, "validation row");
    if (seeds) {
        const auto& [first, second] = seeds->groups;
        return msg("On %1, %2 goes from %3 to %4: %5, with a 95% interval from %6 to %7.", counted,
                   metric, msg("%1 (%2)", spreadText(first), countOf(first.runs, "seed")),
                   msg("%1 (%2)", spreadText(second), countOf(second.runs, "seed")),
                   withSign(second.mean - first.mean), withSign(seeds->lower),
                   withSign(seeds->upper));
    }
    if (!test)
        return {};
    return sentences(
        {msg("On %1, %2 goes from %3 to %4: %5, with a 95% interval from %6 to %7.", counted,
             metric, formatFixed(test->first, 4), formatFixed(test->second, 4),
             withSign(test->second - test->first), withSign(test->lower), withSign(test->upper)),
         msg("The second fixes %1 and breaks %2; McNemar's p is %3.", countOf(test->fixed, "row"),
             test->broken, formatSignificant(test->mcNemar, 2))});
}

Json RunVerdict::toJson() const
{
    Json answer{{"metric", nullptr},        {"difference", nullptr},    {"interval", nullptr},
                {"fixed", nullptr},         {"broken", nullptr},        {"verdict", nullptr},
                {"words", words.english()}, {"notes", inEnglish(notes)}};
    if (const auto found = outcome())
        answer.update({{"metric", metric},
                       {"verdict", std::array{"better", "worse", "cannot tell"}.at(
                                       static_cast<std::size_t>(*found))},
                       {"split", split},
                       {"rows", rows}});
    if (seeds)
        answer.update({{"difference", seeds->groups[1].mean - seeds->groups[0].mean},
                       {"interval", {seeds->lower, seeds->upper}},
                       {"first", seeds->groups[0].mean},
                       {"second", seeds->groups[1].mean}});
    if (!test)
        return answer;
    answer.update({{"difference", test->second - test->first},
                   {"interval", {test->lower, test->upper}},
                   {"fixed", test->fixed},
                   {"broken", test->broken},
                   {"first", test->first},
                   {"second", test->second},
                   {"mcnemar_p", test->mcNemar},
                   {"fixed_rows", Json::array()},
                   {"broken_rows", Json::array()}});
    for (const ChangedRow& row : changed)
        answer[row.isFixed ? "fixed_rows" : "broken_rows"].push_back(
            {{"row", row.row},
             {"label", row.label},
             {"predictions", row.predictions},
             {"scores", row.scores},
             {"text", row.texts[1]}});
    return answer;
}

} // namespace lathe
