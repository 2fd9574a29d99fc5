#include "jobs/pair_files.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "datasets/record_text.h"
#include "jobs/fingerprint.h"

#include <algorithm>

namespace lathe {
namespace {

/// Columns such as name_b that detection left out, because the other side has no such column.
void warnOfUnpairedColumns(const PairReader& reader, const std::string& file, CheckReport& report)
{
    const PairColumns& columns = reader.columns();
    for (const std::string& name : reader.layout().columns) {
        const SidedName sided = parseSidedName(name);
        const bool used = columns.label == ColumnRef(name) ||
                          std::ranges::count(columns.left, ColumnRef(name)) > 0 ||
                          std::ranges::count(columns.right, ColumnRef(name)) > 0;
        if (sided.side != SidedName::Side::None && sided.field != "id" && !used)
            report.warnings.push_back("The column " + inQuotes(name) + " of " + file +
                                      " is not used, because the other side has none like it.");
    }
}

/// Columns of two tables that detection paired up although their names differ.
void warnOfRenamedColumns(const PairColumns& columns, CheckReport& report)
{
    for (std::size_t i = 0; i < columns.left.size(); ++i) {
        const auto* left = std::get_if<std::string>(&columns.left[i]);
        const auto* right = std::get_if<std::string>(&columns.right[i]);
        if (left != nullptr && right != nullptr && *left != *right)
            report.warnings.push_back("The left table's " + inQuotes(*left) +
                                      " is paired with the right table's " + inQuotes(*right) +
                                      ". Set data.right if that is wrong.");
    }
}

} // namespace

PairFileSummary preparePairFile(const std::string& key, const Path& file, PairColumns& columns,
                                Labels labels, PreparedJob& prepared, const Progress& progress,
                                const std::function<void(const TextPair&)>& visit)
{
    return blaming(key, [&] {
        PairReader reader(file, columns, labels);
        if (columns.left.empty() && !columns.joinsTables())
            warnOfUnpairedColumns(reader, file.filename(), prepared.report);
        if (columns.right.empty() && columns.joinsTables())
            warnOfRenamedColumns(reader.columns(), prepared.report);
        columns = reader.columns();
        PairFileSummary summary = scanPairs(reader, progress, visit);
        if (summary.rows == 0)
            throw InputError(file.string() + " has no rows (read as " + reader.layout().describe() +
                             ").");
        const std::string name = file.filename();
        CheckReport& report = prepared.report;
        report.rows.emplace_back(key.substr(key.find('.') + 1), summary.rows);
        report.addLayout(name, reader.layout());
        if (summary.emptySides > 0)
            report.warnings.push_back(name + " has " + countOf(summary.emptySides, "row") +
                                      " in which one record is empty.");
        if (key == "data.train" && summary.rows > 1)
            std::ranges::move(reader.columnWarnings(), std::back_inserter(report.warnings));
        prepared.fingerprint[key] = summary.hash;
        return summary;
    });
}

void rereadPairFile(const std::string& key, const Path& file, const PairColumns& columns,
                    Labels labels, const Json& fingerprint, const Progress& progress,
                    const std::function<void(const TextPair&)>& visit)
{
    PairReader reader(file, columns, labels);
    requireUnchanged(file, scanPairs(reader, progress, visit).hash, fingerprint, key);
}

DataForm pairForm(const PairColumns& columns)
{
    const bool ids = columns.joinsTables();
    return {columns.pairFileHints(),
            {{"Unused"},
             {ids ? "Left id" : "Left", ids ? "data.left_id" : "data.left"},
             {ids ? "Right id" : "Right", ids ? "data.right_id" : "data.right"},
             {"Label", "data.label"}}};
}

} // namespace lathe
