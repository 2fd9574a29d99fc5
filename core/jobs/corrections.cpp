#include "jobs/corrections.h"

#include "base/hash.h"
#include "base/name_words.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/labels.h"
#include "data/tables/cells/cells.h"
#include "data/tables/writers/table_writer.h"

#include <cmath>
#include <set>

namespace lathe {
namespace {

constexpr std::size_t checkLength = 12;

std::vector<Correction> correctionsOf(const Job& job)
{
    const std::string file = job.givenValues().value(correctionsKey, "");
    return file.empty() ? std::vector<Correction>()
                        : blaming(correctionsKey, [&] { return readCorrections(file); });
}

InputError unfitCorrection(const Job& job, const std::string& file, std::int64_t row,
                           const Message& cause)
{
    return InputError(msg("%1 corrects row %2 of data.%3, but %4. Remove that line.",
                          job.value(correctionsKey).get<std::string>(), row, file, cause),
                      correctionsKey);
}

std::optional<std::int32_t> indexOfLabel(const std::string& label,
                                         const std::vector<std::string>& names)
{
    if (const std::optional<std::int32_t> index = Classes(names).find(label))
        return index;
    const auto found = std::ranges::find(names, categoryKey(label), categoryKey);
    return found == names.end() ? std::nullopt
                                : std::optional(static_cast<std::int32_t>(found - names.begin()));
}

} // namespace

std::vector<Correction> readCorrections(const Path& file)
try {
    TableReader table(file, {.header = "yes", .knownColumns = {"file", "row", "label"}});
    const std::array columns{table.column("file"), table.column("row"), table.column("label")};
    const std::array optional{table.findColumn("was"), table.findColumn("check")};
    std::vector<Correction> corrections;
    std::set<std::pair<std::string, std::int64_t>> seen;
    for (Record record; table.next(record);) {
        const auto cell = [&](std::optional<std::size_t> column) {
            return column ? std::string(withoutFormulaGuard(trimmed(record.cells[*column]))) : "";
        };
        const double row = parseCellNumber(cell(columns[1]), table.layout().decimal).value_or(-1);
        const std::string source = lowered(cell(columns[0]));
        const std::string label = plainLabel(cell(columns[2]), table.layout().decimal);
        if (!isListed(source, "train validation test") || !(row >= 0 && row < 1e15) ||
            row != std::floor(row) || label.empty())
            throw InputError(
                msg("%1: a correction needs train, validation or test, a row from 0, and a label.",
                    table.placeOf(record)));
        const Correction& added = corrections.emplace_back(Correction{
            source, static_cast<std::int64_t>(row), label, cell(optional[0]), cell(optional[1])});
        if (!seen.emplace(added.file, added.row).second)
            throw InputError(msg("%1: this row is corrected twice.", table.placeOf(record)));
    }
    return corrections;
} catch (const InputError& error) {
    if (error.key() != "data.encoding") // which is for the data alone
        throw;
    throw InputError(msg("%1 is not text in UTF-8. Save it so.", file));
}

std::string correctionsAsCsv(const std::vector<Correction>& corrections)
{
    std::string text = "file,row,label,was,check\n";
    for (const auto& [file, row, label, was, check] : corrections)
        text +=
            joined({file, std::to_string(row), csvValue(label), csvValue(was), check}, ",") + "\n";
    return text;
}

std::map<std::int64_t, std::string> checksOfRows(const Job& job, const std::string& file,
                                                 std::vector<std::int64_t> rows)
{
    std::ranges::sort(rows);
    std::map<std::int64_t, std::string> checks;
    TableReader table(job.value("data." + file).get<std::string>(), job.type().dataForm(job).hints);
    for (Record record; checks.size() < rows.size() && table.next(record);) {
        if (!std::ranges::binary_search(rows, record.row))
            continue;
        Hasher hasher;
        for (const std::string& cell : record.cells)
            hasher.addField(plainLabel(replaced(cell, "\r\n", "\n"), table.layout().decimal));
        // The letter keeps a spreadsheet from taking it for a number.
        checks[record.row] = "h" + hasher.finish().substr(0, checkLength);
    }
    return checks;
}

std::map<std::int64_t, std::string> correctedLabels(const Job& job, const std::string& file)
{
    std::vector<Correction> corrections = correctionsOf(job);
    std::erase_if(corrections, [&](const Correction& each) { return each.file != file; });
    if (corrections.empty())
        return {};
    std::vector<std::int64_t> rows(corrections.size());
    std::ranges::transform(corrections, rows.begin(), &Correction::row);
    const std::map<std::int64_t, std::string> checks = checksOfRows(job, file, rows);
    std::map<std::int64_t, std::string> labels;
    for (const Correction& each : corrections) {
        if (!checks.contains(each.row))
            throw unfitCorrection(job, file, each.row, msg("there is no such row"));
        if (!each.check.empty() && each.check != checks.at(each.row))
            throw unfitCorrection(job, file, each.row, msg("that row has changed since"));
        labels[each.row] = each.label;
    }
    return labels;
}

void correctExamples(std::vector<LabelledExample>& examples,
                     std::map<std::int64_t, std::string> labels,
                     const std::vector<std::string>& names, std::size_t classes, const Job& job,
                     const std::string& file)
{
    if (labels.empty())
        return;
    std::vector<bool> isKnown(names.size());
    std::fill_n(isKnown.begin(), file == "train" ? 0 : classes, true);
    for (const LabelledExample& example : examples) {
        if (!labels.contains(example.row))
            isKnown.at(example.label) = true;
    }
    for (LabelledExample& example : examples) {
        const auto found = labels.extract(example.row);
        if (!found)
            continue;
        const std::optional<std::int32_t> index = indexOfLabel(found.mapped(), names);
        if (!index || !isKnown[*index])
            throw unfitCorrection(job, file, example.row,
                                  msg("%1 is none of the classes", inQuotes(found.mapped())));
        example.label = *index;
    }
    if (!labels.empty())
        throw unfitCorrection(job, file, labels.begin()->first, msg("no example starts there"));
}

void describeCorrections(OptionSet& set, Path& file)
{
    set.add(correctionsKey, &file, msg("Corrections"),
            msg("A table of file, row and label, whose labels take the place of the data's."))
        .advanced();
}

void reportCorrections(const Job& job, CheckReport& report)
{
    const std::vector<Correction> corrections = correctionsOf(job);
    for (const Correction& each : corrections) {
        if (!job.givenValues().contains("data." + each.file))
            throw unfitCorrection(job, each.file, each.row, msg("the job has no such file"));
    }
    if (!corrections.empty())
        report.warnings.push_back(msg("Corrected labels: %1. If they were found among a model's "
                                      "errors, the metrics on their rows favour such a model.",
                                      corrections.size()));
}

} // namespace lathe
