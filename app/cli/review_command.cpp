#include "commands.h"
#include "terminal.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/review_questions.h"

#include <iostream>

namespace lathe::cli {
namespace {

Json reviewAsJson(const ReviewState& state)
{
    const SampledPrecision& sample = state.precision;
    Json json{{"yes", state.yes},
              {"no", state.no},
              {"unsure", state.unsure},
              {"labels_file", state.labelsFile}};
    if (sample.answered > 0)
        json["precision"] = {{"answered", sample.answered},
                             {"correct", sample.correct},
                             {"interval", {sample.lower, sample.upper}}};
    return json;
}

std::string reviewInWords(const ReviewState& state)
{
    std::string words = std::to_string(state.yes) + " yes, " + std::to_string(state.no) +
                        " no and " + std::to_string(state.unsure) + " unsure so far.";
    if (const SampledPrecision& sample = state.precision; sample.answered > 0)
        words += " " + std::to_string(sample.correct) + " of " + std::to_string(sample.answered) +
                 " random matches are right: the precision is from " +
                 formatFixed(sample.lower, 3) + " to " + formatFixed(sample.upper, 3) +
                 " (95% interval).";
    return words;
}

ReviewAnswer answerNamed(const std::string& word)
{
    static const std::map<std::string, ReviewAnswer> answers{
        {"yes", ReviewAnswer::Yes}, {"1", ReviewAnswer::Yes},         {"no", ReviewAnswer::No},
        {"0", ReviewAnswer::No},    {"unsure", ReviewAnswer::Unsure}, {"none", ReviewAnswer::None}};
    if (const auto found = answers.find(lowered(word)); found != answers.end())
        return found->second;
    throw InputError(
        msg("The answer is %1, but it must be yes, no, unsure or none.", inQuotes(word)));
}

void printForReview(const NextForReview::Answer& next, bool json)
{
    Json list = Json::array();
    Rows rows;
    for (const ExplainedPair& pair : next.pairs) {
        Json fields = Json::array();
        rows.push_back({"score " + formatFixed(pair.score, 3), pair.leftId, pair.rightId});
        for (const auto& [name, left, right, weight] : pair.fields) {
            fields.push_back(
                {{"name", name}, {"left", left}, {"right", right}, {"weight", weight}});
            rows.push_back({"  " + name, inQuotes(left), inQuotes(right)});
        }
        list.push_back({{"left_id", pair.leftId},
                        {"right_id", pair.rightId},
                        {"score", pair.score},
                        {"fields", fields}});
    }
    if (json)
        return printJson(list);
    printTable(rows);
    std::cout << (rows.empty() ? "No pair is left to review. " : "") << reviewInWords(next.state)
              << "\n";
}

} // namespace

int reviewCommand(const Arguments& arguments)
{
    const auto workspace =
        arguments.open(arguments.learn ? Patience::UntilInterrupted : Patience::Minute);
    const RunSummary run = arguments.runIn(*workspace);
    if (run.type() == nullptr || !run.type()->answers(NextForReview::name))
        throw InputError(
            msg("The run %1 is a %2 run, which has no pairs to review.", run.id, run.job));
    if (arguments.learn)
        return launchAndFollow(*workspace,
                               withUserPaths(*workspace, workspace->ask(run.id, JobFromAnswers{})),
                               arguments);
    if (const std::vector<std::string>& words = arguments.answer; !words.empty()) {
        const ReviewState state =
            workspace->ask(run.id, AnswerPair{words.at(0), words.at(1), answerNamed(words.at(2))});
        printAnswer(arguments.json, reviewAsJson(state), reviewInWords(state));
    } else {
        printForReview(workspace->ask(run.id, NextForReview{arguments.nextPairs, arguments.sample}),
                       arguments.json);
    }
    return 0;
}

} // namespace lathe::cli
