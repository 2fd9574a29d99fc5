#include "jobs/match/match_input.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/packing.h"
#include "base/strings.h"
#include "jobs/match/match_store.h"
#include "linkage/decisions/relation_choice.h"
#include "runs/run_folder.h"

namespace lathe {
namespace {

std::optional<ColumnRef>& ownIdOption(PairColumns& columns, TableSide side)
{
    return side == TableSide::Left ? columns.leftTableId : columns.rightTableId;
}

template <typename Item>
std::string hashOfItems(const std::vector<Item>& items)
{
    static_assert(std::has_unique_object_representations_v<Item>);
    return hashOf({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

void addRemarks(const ColumnRemarks& remarks, CheckReport& report)
{
    std::ranges::copy(remarks.notes, std::back_inserter(report.notes));
    std::ranges::copy(remarks.warnings, std::back_inserter(report.warnings));
}

} // namespace

TableHints hintsForTable(const PairColumns& columns, TableSide side)
{
    const bool isLeft = side == TableSide::Left;
    TableHints hints = isLeft ? columns.table : columns.table.forOtherTable();
    addKnownColumns(hints, isLeft || columns.right.empty() ? columns.left : columns.right);
    for (const auto& id : {columns.tableId, isLeft ? columns.leftTableId : columns.rightTableId}) {
        if (id)
            addKnownColumns(hints, {*id});
    }
    return hints;
}

MatchInput::MatchInput(MatchJob& job, PreparedJob& prepared, const Progress& progress)
{
    PairColumns& columns = job.columns;
    CheckReport& report = prepared.report;
    if (columns.rightTable == columns.leftTable &&
        (columns.right.empty() || columns.right == columns.left)) {
        columns.rightTable.clear();
        report.notes.push_back(
            msg("Both tables are the same file, so the job finds its duplicates."));
    }
    if (job.hasOneTable() && job.relation != "auto" && job.relation != "many-to-many")
        throw InputError(
            msg("matching.relation is for two tables. One table's duplicates form clusters "
                "of any size."),
            "matching.relation");
    tables.reserve(2);
    readTable(columns, TableSide::Left, report, progress);
    if (!job.hasOneTable())
        readTable(columns, TableSide::Right, report, progress);
    settleColumns(columns, report);
    prepared.fingerprint["data.left_table"] = tables.front().saved.hash();
    if (!job.hasOneTable())
        prepared.fingerprint["data.right_table"] = tables.back().saved.hash();
    prepared.fingerprint["data.columns"] = tablesHash;
    readLists(job, prepared, progress);
    if (job.previous.empty())
        return;
    job.previous = outputIfRun(job.previous);
    prepared.fingerprint["data.previous"] = blaming("data.previous", [&] {
        const MatchStore earlier(job.previous);
        if (earlier.about().isOneTable() != job.hasOneTable())
            throw InputError(
                msg("%1 is the result of a job with another number of tables.", job.previous));
        return earlier.verifiedHash(progress);
    });
}

void MatchInput::readTable(PairColumns& columns, TableSide side, CheckReport& report,
                           const Progress& progress)
{
    const bool isLeft = side == TableSide::Left;
    const Path& file = isLeft ? columns.leftTable : columns.rightTable;
    const bool isAlone = columns.rightTable.empty();
    blaming(keyOfTable(side), [&] {
        MatchedTable& table =
            tables.emplace_back(MatchedTable{{file, hintsForTable(columns, side), progress}});
        const TableReader& reader = table.saved.reader();
        const auto rows = static_cast<std::int64_t>(table.saved.size());
        if (rows < (isAlone ? 2 : 1))
            throw InputError(msg("%1 has %2 (read as %3), so there is nothing to compare.", file,
                                 countOf(rows, "row"), reader.layout().describe()));
        std::optional<ColumnRef>& own = ownIdOption(columns, side);
        if (own || columns.tableId)
            table.idColumn = blaming(own ? keyOfTable(side) + "_id" : "data.table_id",
                                     [&] { return reader.column(own ? *own : *columns.tableId); });
        else
            table.idColumn = detectIdColumn(table.saved);
        if (!table.idColumn)
            report.notes.push_back(
                msg("%1 has no id column, so a record's id is its row's number, from 0.",
                    file.filename()));
        ids.addTable(idsOf(table.saved, table.idColumn),
                     {verbatim(file.string()), file.stem(),
                      table.idColumn ? table.saved.columns()[*table.idColumn].name : ""});
        report.rows.emplace_back(isAlone ? "input" : isLeft ? "left" : "right", rows);
        report.addLayout(file.filename(), reader.layout());
    });
}

SavedSides MatchInput::sidesOf(std::size_t column) const
{
    SavedSides sides;
    for (const MatchedTable& table : tables)
        sides.push_back(&table.saved.columns()[table.compared[column]]);
    return sides;
}

void MatchInput::settleColumns(PairColumns& columns, CheckReport& report)
{
    chooseColumns(tables, columns.left, columns.right, report);
    const DateOrder order = columns.table.dateOrder == "auto"  ? DateOrder::Unseen
                            : columns.table.dateOrder == "dmy" ? DateOrder::DayFirst
                                                               : DateOrder::MonthFirst;
    for (std::size_t column = 0; column < tables.front().compared.size(); ++column)
        readings.push_back(ColumnReading::of(sidesOf(column), order));
    columns.left.clear();
    columns.right.clear();
    std::string bytes;
    for (std::size_t side = 0; side < tables.size(); ++side) {
        const MatchedTable& table = tables[side];
        const TableReader& reader = table.saved.reader();
        if (table.idColumn && !columns.tableId)
            (tables.size() == 1 ? columns.tableId
                                : ownIdOption(columns, static_cast<TableSide>(side))) =
                reader.referenceTo(*table.idColumn);
        packText(bytes, table.saved.hash());
        pack(bytes, table.idColumn.value_or(SIZE_MAX));
        for (std::size_t column = 0; column < readings.size(); ++column) {
            (side == 0 ? columns.left : columns.right)
                .push_back(reader.referenceTo(table.compared[column]));
            pack(bytes, table.compared[column]);
            pack(bytes, readings[column].kind);
            pack(bytes, readings[column].dateOrders[side]);
            pack(bytes, readings[column].kind == ValueKind::Amount ? reader.layout().decimal
                                                                   : DecimalMark::Unseen);
        }
    }
    tablesHash = hashOf(bytes);
}

void MatchInput::readLists(const MatchJob& job, PreparedJob& prepared, const Progress& progress)
{
    CheckReport& report = prepared.report;
    const TableHints hints = job.columns.table.forOtherTable();
    if (!job.labels.empty()) {
        const LabelFile file = blaming("data.labels", [&] {
            return readLabels(job.labels, hints, ids,
                              relationNamed(job.relation).value_or(Relation()), progress);
        });
        labels = file.labels;
        std::ranges::sort(labels, {}, [](const PairLabel& label) { return label.pair.key(); });
        std::string bytes;
        for (const auto& [pair, isMatch] : labels) {
            pack(bytes, pair);
            bytes += isMatch ? '1' : '0';
        }
        prepared.fingerprint["data.labels"] = hashOf(bytes);
        report.rows.emplace_back("labels", labels.size());
        report.addLayout(job.labels.filename(), file.layout);
        addRemarks(file.remarks, report);
    }
    if (!job.truth.empty()) {
        truth = blaming("data.truth", [&] { return readTruth(job.truth, hints, ids, progress); });
        prepared.fingerprint["data.truth"] =
            ids.isOneTable() ? hashOfItems(truth->entityOf) : hashOfItems(truth->pairs);
        report.addLayout(job.truth.filename(), truth->layout);
        addRemarks(truth->remarks, report);
        if (!truth->hasPairs())
            report.warnings.push_back(
                msg("%1 has no true pair, so every match counts as wrong.", job.truth.filename()));
        for (std::size_t column = 0; job.truth == job.columns.leftTable && column < readings.size();
             ++column) {
            if (sidesOf(column).front()->name == truth->clusterColumn)
                throw InputError(msg("The column %1 of %2 is the truth, so it must not be "
                                     "compared. Name the other "
                                     "columns in data.left.",
                                     inQuotes(truth->clusterColumn), job.truth),
                                 "data.left");
        }
    }
}

std::uint64_t MatchInput::cellBytes() const
{
    return tables.front().saved.cellBytes() +
           (tables.size() == 2 ? tables.back().saved.cellBytes() : 0);
}

std::pair<const MatchedTable&, std::size_t> MatchInput::locate(RecordIndex record) const
{
    if (record < ids.leftCount())
        return {tables.front(), record};
    return {tables.back(), record - ids.leftCount()};
}

std::string_view MatchInput::comparedCell(RecordIndex record, std::size_t column) const
{
    const auto [table, row] = locate(record);
    return table.saved.columns()[table.compared[column]][row];
}

ComparedRecords MatchInput::comparedRecords(const Workers& workers) const
{
    std::vector<ComparedColumn> columns;
    for (std::size_t column = 0; column < readings.size(); ++column)
        columns.push_back(comparedColumn(sidesOf(column), readings[column], workers));
    return {std::move(columns), ids.leftCount(), workers};
}

} // namespace lathe
