#include "runs/class_predictions.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/table_reader.h"

namespace lathe {

std::string classCell(const std::string& name)
{
    const auto number = parseNumber(name);
    return number && std::isfinite(*number) ? name : csvText(name);
}

ClassConfusion ClassPredictions::confusion() const
{
    ClassConfusion counts(classes.size());
    for (const ClassPrediction& row : rows)
        counts.add(row.label, row.prediction);
    return counts;
}

void ClassPredictions::write(const Path& file) const
{
    std::string csv = "row,label,prediction,score\n";
    for (const ClassPrediction& row : rows)
        csv += std::to_string(row.row) + "," + classCell(classes[row.label]) + "," +
               classCell(classes[row.prediction]) + "," + formatNumber(row.score) + "\n";
    createFolders(file.parent_path());
    replaceFile(file, csv);
}

ClassPredictions ClassPredictions::read(const Path& file, std::vector<std::string> classes)
{
    std::map<std::string, std::int32_t> indices;
    for (std::int32_t i = 0; i < std::ssize(classes); ++i) {
        indices[classes[i]] = i;
        indices.emplace("'" + classes[i], i);
    }
    ClassPredictions predictions{std::move(classes)};
    TableReader table(file,
                      {.header = "yes", .separator = "comma", .quotes = true, .skipLines = 0});
    const std::array cells{table.column("row"), table.column("label"), table.column("prediction"),
                           table.column("score")};
    for (Record record; table.next(record);) {
        const auto row = parseInteger(record.cells[cells[0]]);
        const auto label = indices.find(record.cells[cells[1]]);
        const auto prediction = indices.find(record.cells[cells[2]]);
        const auto score = parseNumber(record.cells[cells[3]]);
        if (!row || label == indices.end() || prediction == indices.end() || !score ||
            !(*score >= 0))
            throw InputError(
                msg("%1: this is not a row, two classes and a score.", table.placeOf(record)));
        predictions.rows.push_back({*row, label->second, prediction->second, *score});
    }
    return predictions;
}

} // namespace lathe
