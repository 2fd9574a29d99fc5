#include "jobs/predict/scored_input.h"

#include "base/hash.h"
#include "data/tables/cells/cells.h"
#include "jobs/classifier/classifier_model.h"
#include "jobs/predict/input_metrics.h"
#include "jobs/predict/text_input.h"
#include "jobs/run_model.h"
#include "jobs/text_classifier/text_model.h"
#include "options/fingerprint.h"
#include "runs/predictions_file.h"

namespace lathe {
namespace {

constexpr int inputRecordVersion = 1;

Path inputRecordOf(const RunFolder& run)
{
    return run.path() / "input.json";
}

/// The lines of predictions.csv, by rising row. Those of windows are in no such order, so they are
/// sorted in memory, where the windows were too.
class PredictionsByRow {
public:
    struct Line {
        std::int64_t row = 0;
        std::string prediction;
        std::string score;
    };

    PredictionsByRow(const Path& file, bool areWindows) : m_table(openOwnCsv(file))
    {
        for (Line line; areWindows && read(line);)
            m_sorted.push_back(line);
        std::ranges::sort(m_sorted, std::greater<>(), &Line::row);
        advance();
    }

    /// The line of that row, which must be later than the last. An empty one if it has none.
    Line take(std::int64_t row)
    {
        Line line;
        if (m_next && m_next->row == row) {
            line = std::move(*m_next);
            advance();
        }
        return line;
    }

    bool isAtEnd() const { return !m_next; }

private:
    bool read(Line& line)
    {
        if (!m_table.next(m_record))
            return false;
        const std::vector<std::string>& cells = m_record.cells;
        if (cells.size() != 3 || !parseInteger(cells[0]) || !parseNumber(cells[2]))
            throw InputError(
                msg("%1: this is not a row, a label and a score.", m_table.placeOf(m_record)));
        line = {parseInteger(cells[0]).value_or(0), std::string(withoutFormulaGuard(cells[1])),
                cells[2]};
        return true;
    }

    void advance()
    {
        if (!m_sorted.empty()) {
            m_next = std::move(m_sorted.back());
            m_sorted.pop_back();
        } else if (Line line; read(line)) {
            m_next = std::move(line);
        } else {
            m_next.reset();
        }
    }

    TableReader m_table;
    Record m_record;
    std::vector<Line> m_sorted; ///< the last first
    std::optional<Line> m_next;
};

/// Calls `visit` with each row of the input and its prediction. Returns the hash of all cells, or
/// "" if some predictions have no row.
std::string
joinPredictions(TableReader& input, PredictionsByRow predictions, const Progress& progress,
                const std::function<void(const Record&, const PredictionsByRow::Line&)>& visit)
{
    Hasher hasher;
    std::string bytes;
    for (Record record; input.next(record);) {
        if (record.row % 16384 == 16383)
            progress.report({msg("Reading the data"), record.row});
        bytes = std::to_string(record.row);
        for (const std::string& cell : record.cells)
            bytes.append(1, '\0').append(cell);
        hasher.addField(bytes);
        visit(record, predictions.take(record.row));
    }
    return predictions.isAtEnd() ? hasher.finish() : "";
}

/// Returns the rows, and their hash as joinPredictions() gives it.
std::pair<ScoredTable, std::string> readJoinedRows(const RunFolder& run, const Path& file,
                                                   const TableHints& hints, bool areWindows,
                                                   const Progress& progress)
{
    TableReader input(file, hints, progress);
    std::vector<std::string> names = input.layout().columns;
    if (hints.plainLines && names.size() == 1)
        names = {"text"};
    ScoredTable table(names, std::vector(names.size(), input.layout().decimal));
    std::string hash =
        joinPredictions(input, {run.output() / "predictions.csv", areWindows}, progress,
                        [&](const Record& record, const PredictionsByRow::Line& line) {
                            table.add(record.cells, line.prediction, line.score);
                        });
    return {std::move(table), std::move(hash)};
}

/// The rows, if every cell is as the run left it. That needs no model, which may be gone.
std::optional<ScoredTable> readUnchangedRows(const RunFolder& run, const PredictJob& job,
                                             const Progress& progress)
{
    const Json record = readJsonIfWhole(inputRecordOf(run));
    if (!record.is_object() || record.value("version", Json()) != inputRecordVersion)
        return std::nullopt;
    try {
        TableHints hints = job.columns.table;
        hints.knownColumns = record.at("known_columns");
        hints.plainLines = record.at("plain_lines");
        auto [table, hash] = readJoinedRows(run, job.input, hints, record.at("windows"), progress);
        return hash == record.at("hash") ? std::optional(std::move(table)) : std::nullopt;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

} // namespace

ScoredInput ScoredInput::of(const PredictJob& job, const Path& model, const Progress& progress)
{
    const ModelSidecar sidecar = ModelSidecar::read(model).value_or(ModelSidecar());
    const KindOfModel kind = kindOfModel(model);
    ScoredInput input{job.columns.pairFileHints()};
    if (kind == KindOfModel::Classifier) {
        ClassifierModel classifier = ClassifierModel::read(model);
        const std::vector<std::string> names = classifier.schema.inputNames();
        addKnownColumns(input.hints = job.columns.table, {names.begin(), names.end()});
        input.classes = classifier.classes;
        input.schema = std::move(classifier.schema);
    } else if (kind == KindOfModel::TextClassifier) {
        input.hints = columnsToClassify(job, sidecar, progress).hints();
        input.hints.onlyColumn.clear();
        input.classes = ModelFolder(model).config().classes();
    }
    const TableReader table(job.input, input.hints, progress);
    const Json trained = sidecar.fingerprint.value("data.label", Json());
    const auto* named = job.columns.label ? std::get_if<std::string>(&*job.columns.label) : nullptr;
    if (named != nullptr &&
        input.schema) // a classifier's job may name a label that this file lacks
        input.label = table.findColumn(*named);
    else if (job.columns.label)
        input.label = blaming("data.label", [&] { return table.column(*job.columns.label); });
    else if (input.schema && input.schema->label)
        input.label = input.schema->findIn(table, job.ignore, false).at(*input.schema->label);
    else if (trained.is_string())
        input.label = table.findColumn(trained.get<std::string>());
    else if (trained.is_number_integer() && !input.schema && !table.layout().header &&
             sidecar.fingerprint.value(textColumnCountKey, Json()) == table.layout().columns.size())
        input.label = table.column(trained.get<std::int64_t>());
    if (!input.label &&
        (!input.schema || std::ranges::count(input.schema->inputNames(), "label", columnKey) == 0))
        input.label = table.findColumn("label");
    return input;
}

void concludeScoring(const RunFolder& run, const Path& predictions, Json& result,
                     const Progress& progress)
{
    const auto job = run.job().as<PredictJob>();
    const ScoredInput input = ScoredInput::of(job, modelFolderOf(run), progress);
    const bool areWindows = input.schema && input.schema->windows;
    TableReader table(job.input, input.hints, progress);
    InputMetrics metrics(input, table);
    const std::string hash = joinPredictions(
        table, {predictions, areWindows}, progress,
        [&](const Record& record, const PredictionsByRow::Line& line) {
            if (input.label)
                metrics.add(record, line.prediction, parseNumber(line.score).value_or(0));
        });
    if (hash.empty())
        throw InputError(msg("%1 has changed since the run was launched.", job.input),
                         "data.input");
    writeJsonFile(inputRecordOf(run), {{"version", inputRecordVersion},
                                       {"hash", hash},
                                       {"known_columns", input.hints.knownColumns},
                                       {"plain_lines", input.hints.plainLines},
                                       {"windows", areWindows}});
    if (input.label)
        metrics.addTo(result, job, progress);
}

ScoredTable readPredictedRows(const RunFolder& run, const Progress& progress)
{
    const Job stored = run.job();
    const auto job = stored.as<PredictJob>();
    if (run.result().contains("dim"))
        throw InputError(msg("This run has made vectors, not scored rows. They are in %1.",
                             run.output() / "embeddings.npy"));
    if (auto table = readUnchangedRows(run, job, progress))
        return std::move(*table);
    const PreparedJob prepared = stored.prepare(Preparation::Launch, progress);
    requireUnchanged(job.input, prepared.fingerprint.value("data.input", ""),
                     run.record().fingerprint, "data.input");
    const ScoredInput input = ScoredInput::of(job, modelFolderOf(run), progress);
    auto [table, hash] = readJoinedRows(run, job.input, input.hints,
                                        input.schema && input.schema->windows, progress);
    if (hash.empty())
        throw InputError(msg("%1 does not fit the data.", run.output() / "predictions.csv"));
    return std::move(table);
}

} // namespace lathe
