#include "logs/rewritten_logs.h"

#include "base/encoding.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/table_reader.h"
#include "logs/hyperparameters.h"

#include <cmath>
#include <span>

namespace lathe {
namespace {

constexpr std::size_t longestMetricName = 1000;
/// Files that were written closer together than this were copied, so their times say nothing.
constexpr double secondsBetweenSaves = 2;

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

/// Adds each number in `value`, at any depth, to the history. Returns whether there was any.
bool addNumbersIn(const Json& value, const std::string& metric, std::int64_t step,
                  MetricHistory& history)
{
    if (!value.is_structured()) {
        const auto number = loggedNumber(value);
        if (number)
            history.add(metric, step, std::nullopt, *number);
        return number.has_value();
    }
    bool any = false;
    const std::string prefix = metric.substr(0, longestMetricName) + "/";
    for (const auto& item : value.items())
        any = addNumbersIn(item.value(), prefix + item.key(), step, history) || any;
    return any;
}

/// Parses a CSV cell in which Python printed a list or a dict. Null for any other cell.
Json structureInCell(std::string_view cell)
{
    try {
        return cell.starts_with('[') || cell.starts_with('{')
                   ? parsePythonJson(replaced(cell, "'", "\""), "")
                   : Json();
    } catch (const InputError&) {
        return {};
    }
}

std::optional<std::int64_t> stepOfRow(const Json& row)
{
    for (const char* key : {"step", "global_step"}) {
        if (row.contains(key))
            return wholeStep(loggedNumber(row[key]));
    }
    return std::nullopt;
}

/// A trainer_state.json that parses.
struct TrainerState {
    Path file;
    Json content;

    const Json& rows() const { return content["log_history"]; }
    std::int64_t lastStep() const
    {
        return stepOfRow(content).value_or(rows().empty() ? 0
                                                          : stepOfRow(rows().back()).value_or(0));
    }
};

/// Parses a trainer_state.json. Null if it is half written or invalid; `problem` keeps the first
/// such error.
std::unique_ptr<TrainerState> trainerStateIn(const Path& file, Message& problem)
{
    try {
        Json state = parsePythonJson(readTextFile(file), file);
        if (!state.contains("log_history") || !state["log_history"].is_array())
            throw InputError(msg("%1 has no log_history.", file));
        return std::make_unique<TrainerState>(TrainerState{file, std::move(state)});
    } catch (const InputError& error) {
        problem = problem.empty() ? error.message() : problem;
        return nullptr;
    }
}

/// Whether two rows of log_history are equal, ignoring key order and the epoch. The epoch follows
/// from the schedule, which a resume may change.
bool areSameRows(const Json& one, const Json& other)
{
    const auto compared = [](const Json& row) {
        nlohmann::json sorted = row;
        if (sorted.is_object())
            sorted.erase("epoch");
        return sorted;
    };
    return one == other || compared(one) == compared(other);
}

/// Whether `later` was saved by the same run as `earlier`, or by a resume of it.
bool continuesHistory(const TrainerState& later, const TrainerState& earlier)
{
    const Json& ours = earlier.rows();
    const Json& theirs = later.rows();
    const auto [own, other] =
        std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end(), areSameRows);
    if (own == ours.begin() && !ours.empty() &&
        (!own->contains("train_runtime") || earlier.content.value("logging_steps", Json()) !=
                                                later.content.value("logging_steps", Json())))
        return false;
    // The summary and the evaluations that close a training are in no checkpoint.
    const std::int64_t end = earlier.lastStep();
    return own == ours.end() ||
           (std::all_of(own, ours.end(), [&](const Json& row) { return stepOfRow(row) >= end; }) &&
            (other == theirs.end() || stepOfRow(*other) > end));
}

/// Orders the state files by how surely each belongs to the run now in the folder: the folder's own
/// state, then the checkpoint written last, then the others from the lowest step, since a new run
/// overwrites those first.
std::vector<Path> byClaimToFolder(const LogSource& source, std::vector<Path> files)
{
    const auto checkpoints = std::ranges::find_if(
        files, [&](const Path& file) { return file.parent_path() != source.folder; });
    std::reverse(checkpoints, files.end());
    double newest = 0;
    for (const Path& file : std::span(checkpoints, files.end()))
        newest = std::max(newest, FileStamp::of(file).seconds());
    std::stable_partition(checkpoints, files.end(), [&](const Path& file) {
        return FileStamp::of(file).seconds() > newest - secondsBetweenSaves;
    });
    return files;
}

MetricHistory historyOfState(const TrainerState& state)
{
    MetricHistory history;
    std::int64_t stepless = 0;
    for (const Json& row : state.rows()) {
        const auto step = stepOfRow(row);
        stepless += step || row.empty() ? 0 : 1;
        for (const auto& [key, value] : row.items()) {
            if (step && key != "step")
                addNumbersIn(value, key, *step, history);
        }
    }
    history.sortByStep();
    if (stepless > 0)
        history.warning = msg("%1 has %2 without a step, which the curves lack.", state.file,
                              countOf(stepless, "row"));
    for (const char* key : {"num_train_epochs", "max_steps", "train_batch_size", "logging_steps",
                            "eval_steps", "save_steps"}) {
        if (state.content.contains(key))
            history.parameters[key] = state.content[key];
    }
    addParameters(history.parameters, state.content.value("trial_params", Json()));
    return history;
}

} // namespace

MetricHistory readTrainerState(const LogSource& source)
{
    const std::vector<Path> files = source.files();
    Message problem;
    std::unique_ptr<TrainerState> own;
    for (const Path& file : byClaimToFolder(source, files)) {
        if ((own = trainerStateIn(file, problem)))
            break;
    }
    if (!own)
        throw InputError(problem);
    for (const Path& file : files) {
        if (file.parent_path() == source.folder)
            continue;
        const auto later = file == own->file ? nullptr : trainerStateIn(file, problem);
        if (file == own->file || (later && later->lastStep() <= own->lastStep()))
            break;
        if (later && continuesHistory(*later, *own))
            return historyOfState(*later);
    }
    return historyOfState(*own);
}

MetricHistory readLightningCsv(const Path& file, bool isResting)
{
    const std::string bytes = readFile(file);
    const std::size_t end = isResting || bytes.find('\0') != std::string::npos
                                ? bytes.size()
                                : bytes.find_last_of("\r\n") + 1;
    if (end == 0)
        return {};
    // Ambiguous CSV must not raise a question, since an import has no options to answer it with.
    TableReader table(file,
                      {.header = "yes", .knownColumns = {"step"}, .endByte = end, .asks = false});
    const std::size_t stepColumn = table.column("step");
    const TableLayout& layout = table.layout();
    const auto numberIn = [&](const std::string& cell) {
        const auto plain = parseNumber(trimmed(cell));
        return plain && (layout.decimal != DecimalMark::Comma || !std::isfinite(*plain))
                   ? plain
                   : parseCellNumber(cell, layout.decimal);
    };
    MetricHistory history;
    std::int64_t unread = 0;
    Message firstUnread;
    for (Record row; table.next(row);) {
        const auto step = wholeStep(numberIn(row.cells[stepColumn]));
        if (!step)
            throw InputError(
                msg("%1: %2 is not a step.", table.placeOf(row), inQuotes(row.cells[stepColumn])));
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const std::string& cell = row.cells[column];
            if (column == stepColumn || layout.isIndex(column) || trimmed(cell).empty())
                continue;
            if (const auto value = numberIn(cell))
                history.add(layout.columns[column], *step, std::nullopt, *value);
            else if (!addNumbersIn(structureInCell(trimmed(cell)), layout.columns[column], *step,
                                   history) &&
                     ++unread == 1)
                firstUnread = msg("%1: %2 is not a number", table.placeOf(row), inQuotes(cell));
        }
    }
    history.sortByStep();
    if (unread > 0)
        history.warning =
            msg("%1. The curves lack %2.", firstUnread, countOf(unread, "such value"));
    return history;
}

} // namespace lathe
