#include "runs/predictions_file.h"

#include <array>

namespace lathe {

void PredictionsWriter::addLine(std::int64_t row, std::initializer_list<std::string_view> cells)
{
    m_lines += std::to_string(row);
    for (const std::string_view cell : cells)
        m_lines.append(",").append(cell);
    m_lines += '\n';
}

void PredictionsWriter::write(const Path& file) const
{
    createFolders(file.parent_path());
    replaceFile(file, "row,label,prediction,score\n" + m_lines);
}

TableReader openOwnCsv(const Path& file)
{
    return TableReader(
        file,
        {.header = "yes", .separator = "comma", .quotes = true, .rowNames = "no", .skipLines = 0});
}

void readPredictions(const Path& file, Message (*fault)(const MessageArgument& place),
                     const std::function<bool(const PredictionLine&)>& take)
{
    TableReader table = openOwnCsv(file);
    const std::array columns{table.column("row"), table.column("label"), table.column("prediction"),
                             table.column("score")};
    for (Record record; table.next(record);) {
        const auto row = parseInteger(record.cells[columns[0]]);
        const auto score = parseNumber(record.cells[columns[3]]);
        if (!row || !score ||
            !take({*row, record.cells[columns[1]], record.cells[columns[2]], *score}))
            throw InputError(fault(table.placeOf(record)));
    }
}

} // namespace lathe
