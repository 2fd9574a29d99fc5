#include "logs/rewritten_logs.h"

#include "base/encoding.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "logs/hyperparameters.h"
#include "tables/table_reader.h"

#include <cmath>

namespace lathe {
namespace {

class UnorderedPoints {
public:
    void add(const std::string& metric, std::int64_t step, double value)
    {
        m_points[metric].emplace_back(step, value);
    }

    MetricHistory history()
    {
        MetricHistory ordered;
        for (auto& [metric, points] : m_points) {
            std::ranges::stable_sort(points, {}, &std::pair<std::int64_t, double>::first);
            for (const auto& [step, value] : points)
                ordered.add(metric, step, std::nullopt, value);
        }
        return ordered;
    }

private:
    std::map<std::string, std::vector<std::pair<std::int64_t, double>>> m_points;
};

std::optional<std::int64_t> wholeStep(std::optional<double> step)
{
    return step && std::abs(*step) < 1e15 ? std::optional(static_cast<std::int64_t>(*step))
                                          : std::nullopt;
}

std::optional<double> loggedNumber(const Json& value)
{
    if (value.is_string())
        return parseNumber(trimmed(value.get_ref<const std::string&>()));
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

Json trainerStateIn(const Path& file)
{
    Json state = parsePythonJson(readTextFile(file), file);
    if (!state.contains("log_history") || !state["log_history"].is_array())
        throw InputError(file.string() + " has no log_history.");
    return state;
}

MetricHistory historyOfState(const Json& state)
{
    UnorderedPoints points;
    for (const Json& row : state["log_history"]) {
        const auto step =
            wholeStep(row.contains("step") ? loggedNumber(row["step"]) : std::nullopt);
        for (const auto& [key, value] : row.items()) {
            if (const auto number = loggedNumber(value); step && number && key != "step")
                points.add(key, *step, *number);
        }
    }
    MetricHistory history = points.history();
    for (const char* key : {"num_train_epochs", "max_steps", "train_batch_size", "logging_steps",
                            "eval_steps", "save_steps"}) {
        if (state.contains(key))
            history.parameters[key] = state[key];
    }
    addParameters(history.parameters, state.value("trial_params", Json()));
    return history;
}

} // namespace

MetricHistory readTrainerState(const LogSource& source)
{
    Json newest;
    std::string problem;
    for (const Path& file : source.files()) {
        try {
            // The folder's own may be left from before the run was taken up again.
            Json state = trainerStateIn(file);
            if (newest.is_null() ||
                state.value("global_step", Json()) > newest.value("global_step", Json()))
                newest = std::move(state);
            if (file.parent_path() != source.folder)
                break;
        } catch (const InputError& error) {
            problem = problem.empty() ? error.what() : problem;
        }
    }
    if (newest.is_null())
        throw InputError(problem);
    return historyOfState(newest);
}

MetricHistory readLightningCsv(const Path& file, bool isResting)
{
    const std::string bytes = readFile(file);
    const std::size_t end = isResting || bytes.find('\0') != std::string::npos
                                ? bytes.size()
                                : bytes.find_last_of("\r\n") + 1;
    if (end == 0)
        return {};
    TableReader table(file, {.header = "yes", .knownColumns = {"step"}, .endByte = end});
    const std::size_t stepColumn = table.column("step");
    const TableLayout& layout = table.layout();
    const auto numberIn = [&](const std::string& cell) {
        const auto plain = parseNumber(trimmed(cell));
        return plain && (layout.decimal != DecimalMark::Comma || !std::isfinite(*plain))
                   ? plain
                   : parseCellNumber(cell, layout.decimal);
    };
    UnorderedPoints points;
    std::int64_t unread = 0;
    std::string firstUnread;
    for (Record row; table.next(row);) {
        const auto step = wholeStep(numberIn(row.cells[stepColumn]));
        if (!step)
            throw InputError(table.placeOf(row) + inQuotes(row.cells[stepColumn]) +
                             " is not a step.");
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const std::string& cell = row.cells[column];
            if (column == stepColumn || trimmed(cell).empty())
                continue;
            if (const auto value = numberIn(cell))
                points.add(layout.columns[column], *step, *value);
            else if (++unread == 1)
                firstUnread = table.placeOf(row) + inQuotes(cell) + " is not a number";
        }
    }
    MetricHistory history = points.history();
    if (unread > 0)
        history.warning = firstUnread + ". The curves lack " + countOf(unread, "such value") + ".";
    return history;
}

} // namespace lathe
