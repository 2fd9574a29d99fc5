#include "runs/predictions.h"

#include "base/error.h"
#include "base/numbers.h"
#include "data/tables/cells/cells.h"
#include "data/tables/table_reader.h"

namespace lathe {

void Predictions::write(const Path& file, double threshold) const
{
    std::string csv = "row,label,prediction,score\n";
    for (std::size_t i = 0; i < rows.size(); ++i)
        csv += std::to_string(rows[i]) + (scored[i].label ? ",1" : ",0") +
               (scored[i].score >= threshold ? ",1," : ",0,") + formatNumber(scored[i].score) +
               "\n";
    createFolders(file.parent_path());
    replaceFile(file, csv);
}

Predictions Predictions::read(const Path& file)
{
    TableReader table(file,
                      {.header = "yes", .separator = "comma", .quotes = true, .skipLines = 0});
    const std::size_t rowCell = table.column("row");
    const std::size_t labelCell = table.column("label");
    const std::size_t scoreCell = table.column("score");
    Predictions predictions;
    for (Record record; table.next(record);) {
        const auto row = parseInteger(record.cells[rowCell]);
        const auto label = parseFlag(record.cells[labelCell]);
        const auto score = parseNumber(record.cells[scoreCell]);
        if (!row || !label || !score || !(*score >= 0 && *score <= 1))
            throw InputError(
                msg("%1: this is not a row, a label and a score.", table.placeOf(record)));
        predictions.rows.push_back(*row);
        predictions.scored.push_back({*label, *score});
    }
    return predictions;
}

} // namespace lathe
