#include "run_text.h"
#include "terminal.h"

#include "base/numbers.h"
#include "base/strings.h"

namespace lathe::cli {

std::string figureText(const Json& value)
{
    if (!value.is_object())
        return value.is_number_float() ? formatFixed(value, value >= 10 ? 1 : 4) : value.dump();
    std::vector<std::string> figures;
    for (const auto& [name, figure] : value.items()) {
        if (!figure.is_array())
            figures.push_back(
                name + " " +
                (figure.is_object() ? "(" + figureText(figure) + ")" : figureText(figure)));
    }
    return joined(figures, ", ");
}

void printRun(const RunSummary& run, bool json)
{
    if (json) {
        printJson(toJson(run));
        return;
    }
    const RunProgress& progress = run.progress;
    std::vector<std::vector<std::string>> rows{
        {"run", run.id + " (" + run.labels.name + ")"},
        {"job", run.job},
        {"state", stateName(run.state) + " at step " + std::to_string(progress.step) + " of " +
                      std::to_string(progress.totalSteps)}};
    if (!run.error.empty())
        rows.push_back({"cause", run.error});
    if (run.result.is_null() && !progress.bestMetric.empty())
        rows.push_back({"best", progress.bestMetric + " " + formatFixed(progress.bestValue, 4) +
                                    " at step " + std::to_string(progress.bestStep)});
    for (const auto& [name, value] : run.result.items()) {
        rows.push_back({name, figureText(value)});
        const bool mainSplit = name == (run.result.contains("test") ? "test" : "validation");
        for (Json own : mainSplit&& value.is_object() ? value.value("classes", Json()) : Json()) {
            const std::string label = own.value("class", "");
            own.erase("class");
            rows.push_back({"  class " + label, figureText(own)});
        }
    }
    rows.push_back({"folder", run.folder});
    if (run.state == RunState::Finished)
        rows.push_back({"output", RunFolder(run.folder).output()});
    if (run.state == RunState::Finished && jobType(run.job).nextJob != nullptr)
        rows.push_back({"next step", "lathe next " + run.id});
    if (run.canResume())
        rows.push_back({"to go on", "lathe resume " + run.id});
    printTable(rows);
}

} // namespace lathe::cli
