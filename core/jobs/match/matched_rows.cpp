#include "jobs/match/match_answers.h"

#include "jobs/match/match_store.h"
#include "runs/predictions_file.h"

#include <unordered_map>

namespace lathe {
namespace {

constexpr std::size_t matchScoreColumn = 2;

/// Calls `visit` with each row of matches.csv or clusters.csv, as the user's tables had its cells.
void forEachOutputRow(TableReader& table, const Progress& progress,
                      const std::function<void(std::vector<std::string>&)>& visit)
{
    for (Record record; table.next(record);) {
        if (record.row % 16384 == 16383)
            progress.report({msg("Reading the data"), record.row});
        for (std::string& cell : record.cells)
            cell.erase(0, cell.size() - withoutFormulaGuard(cell).size());
        visit(record.cells);
    }
}

std::vector<std::string> namesInOutput(const TableReader& table)
{
    std::vector<std::string> names;
    for (const std::string& name : table.layout().columns)
        names.emplace_back(withoutFormulaGuard(name));
    return names;
}

std::vector<DecimalMark> marksInOutput(const TableReader& table, const MatchAbout& about)
{
    std::vector marks(table.layout().columns.size(), DecimalMark::Point);
    for (const std::size_t column : about.commaColumns) {
        if (column < marks.size())
            marks[column] = DecimalMark::Comma;
    }
    return marks;
}

ScoredTable readClusteredRecords(const RunFolder& run, TableReader& matches,
                                 const MatchAbout& about, const Progress& progress)
{
    std::unordered_map<std::string, double> bestScores;
    forEachOutputRow(matches, progress, [&](const std::vector<std::string>& cells) {
        for (const std::size_t side : {0, 1}) {
            double& best = bestScores[cells[side]];
            best = std::max(best, parseNumber(cells[matchScoreColumn]).value_or(0));
        }
    });
    std::unordered_map<std::string, std::int64_t> sizes;
    TableReader counted = openOwnCsv(run.output() / "clusters.csv");
    forEachOutputRow(counted, progress,
                     [&](const std::vector<std::string>& cells) { ++sizes[cells.at(1)]; });

    TableReader clusters = openOwnCsv(counted.path());
    std::vector<std::string> names = namesInOutput(clusters);
    if (!about.idColumn.empty() && std::ranges::count(names, about.idColumn) == 0)
        names[0] = about.idColumn;
    ScoredTable table(names, marksInOutput(clusters, about));
    forEachOutputRow(clusters, progress, [&](const std::vector<std::string>& cells) {
        const auto best = bestScores.find(cells[0]);
        table.add(cells, sizes[cells[1]] > 1 ? "1" : "0",
                  best == bestScores.end() ? "" : formatNumber(best->second));
    });
    return table;
}

} // namespace

ScoredTable readMatchedRows(const RunFolder& run, const Progress& progress)
{
    TableReader matches = openOwnCsv(run.output() / "matches.csv");
    if (matches.column("score") != matchScoreColumn)
        throw InputError(msg("%1 does not fit the data.", matches.path()));
    const MatchAbout about = MatchStore(run.output()).about();
    if (about.isOneTable())
        return readClusteredRecords(run, matches, about, progress);
    std::vector<std::string> names = namesInOutput(matches);
    names.erase(names.begin() + matchScoreColumn);
    std::vector<DecimalMark> marks = marksInOutput(matches, about);
    marks.erase(marks.begin() + matchScoreColumn);
    ScoredTable table(names, marks);
    forEachOutputRow(matches, progress, [&](std::vector<std::string>& cells) {
        const std::string score = std::move(cells[matchScoreColumn]);
        cells.erase(cells.begin() + matchScoreColumn);
        table.add(cells, "1", score);
    });
    return table;
}

} // namespace lathe
