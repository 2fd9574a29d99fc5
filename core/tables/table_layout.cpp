#include "tables/table_layout.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "tables/cells.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace lathe {
namespace {

constexpr std::size_t sampledRecords = 1000;

/// The first records that are not blank, as one dialect reads them.
struct Sample {
    Dialect dialect;
    std::vector<Record> records;
    std::size_t width = 0; ///< the commonest number of cells
    double agreement = 0;  ///< the share of records with that many
};

Sample takeSample(RecordReader& reader, Dialect dialect)
{
    Sample sample{dialect};
    reader.restart(dialect);
    std::map<std::size_t, std::size_t> widths;
    for (Record record; sample.records.size() < sampledRecords && reader.next(record);) {
        // Tab-separated files are often written with no quoting at all, as Ditto's are.
        if (dialect.separator == '\t' && dialect.quoting &&
            (record.bareQuote || !record.fault.empty()))
            return takeSample(reader, {'\t', false});
        if (record.filledCells() == 0)
            continue;
        widths[record.cells.size()] += record.fault.empty() ? 1 : 0;
        sample.records.push_back(record);
    }
    for (const auto& [width, count] : widths) {
        const double share =
            static_cast<double>(count) / static_cast<double>(sample.records.size());
        if (share >= sample.agreement || sample.width == 1) {
            sample.width = width;
            sample.agreement = share;
        }
    }
    return sample;
}

Sample bestSample(RecordReader& reader, char separator)
{
    if (separator != 0)
        return takeSample(reader, {separator});
    Sample best = takeSample(reader, {'\t'});
    if (!best.records.empty()) {
        const std::string first = lowered(trimmed(best.records[0].cells[0]));
        if (first.size() == 5 && first.starts_with("sep="))
            return takeSample(reader, {first[4]});
    }
    // Text holds commas far more often than tabs, so a later candidate must be clearly better.
    for (const char candidate : {';', ',', '|'}) {
        Sample sample = takeSample(reader, {candidate});
        const bool startsWithTabs = best.dialect.separator == '\t' && !best.records.empty() &&
                                    best.records[0].cells.size() > 1;
        const double lead = startsWithTabs ? 0.5 : 0;
        const bool wider = lead == 0 && sample.agreement == best.agreement &&
                           sample.width > best.width + 1 && candidate == ',';
        if (sample.width > 1 &&
            (best.width < 2 || wider || sample.agreement > best.agreement + lead))
            best = std::move(sample);
    }
    return best.width > 1 ? best : takeSample(reader, {','});
}

/// A number or a flag, or what programs write in place of a missing one.
bool isValue(const std::string& cell)
{
    const std::string word = lowered(trimmed(cell));
    return parseNumber(word) || parseFlag(word) || word == "n/a" || word == "#n/a" ||
           (word.starts_with('#') && word.ends_with('!'));
}

/// Whether a row is a header, or nothing when its cells do not tell.
std::optional<bool> looksLikeHeader(const Record& row, std::span<const Record> below,
                                    const TableHints& hints)
{
    const std::set<std::string> usualNames{"label", "id", "left", "right", "match", "y", "n"};
    bool values = false;
    bool namesAValueColumn = false;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const std::string key = columnKey(row.cells[i]);
        const auto named = [&](const std::string& name) { return columnKey(name) == key; };
        if (!key.empty() && std::ranges::any_of(hints.knownColumns, named))
            return true;
        const auto same = [&](const Record& other) {
            return i < other.cells.size() && columnKey(other.cells[i]) == key;
        };
        const bool name = usualNames.contains(key) && std::ranges::none_of(below, same);
        const auto numeric = std::ranges::count_if(below, [&](const Record& other) {
            return i < other.cells.size() && isValue(other.cells[i]);
        });
        values = values || (isValue(row.cells[i]) && !name);
        namesAValueColumn =
            namesAValueColumn || name || (!key.empty() && numeric * 2 > std::ssize(below));
    }
    // Above a column of numbers, a word beside long text may just as well be a bad value.
    const bool prose =
        std::ranges::any_of(row.cells, [](const auto& cell) { return cell.size() > 60; });
    if (values || (namesAValueColumn && !prose))
        return !values;
    return std::nullopt;
}

bool hasOnlyShortWords(const Record& row)
{
    return std::ranges::all_of(row.cells, [](const std::string& cell) {
        return cell.size() <= 40 && trimmed(cell).find(' ') == std::string_view::npos;
    });
}

/// How many records stand above the header as titles, notes or a "sep=" line.
std::size_t countTitles(const Sample& sample, const TableHints& hints)
{
    const std::span<const Record> records(sample.records);
    const std::size_t declared = lowered(records[0].cells[0]).starts_with("sep=") ? 1 : 0;
    std::size_t at = declared;
    while (at + 1 < records.size() && sample.width > 1 &&
           (records[at].filledCells() == 1 || records[at].filledCells() * 2 <= sample.width - 1))
        ++at;
    // Without a header below them, short rows are faults to report and not titles to skip.
    const bool header = at < records.size() && hints.header != false &&
                        looksLikeHeader(records[at], records.subspan(at + 1), hints) == true;
    return header ? at : declared;
}

} // namespace

std::string TableLayout::describe() const
{
    const std::map<char, std::string> names{
        {',', "comma"}, {'\t', "tab"}, {';', "semicolon"}, {'|', "bar"}};
    const char separator = dialect.separator;
    return (names.contains(separator) ? names.at(separator) : inQuotes({&separator, 1})) +
           "-separated, " + std::string(encodingName(encoding)) +
           (header ? ", header on line " + std::to_string(firstLine) : ", no header");
}

TableLayout detectLayout(RecordReader& reader, const Path& path, const TableHints& hints)
{
    const Sample sample = bestSample(reader, hints.separator);
    const std::size_t titles = sample.records.empty() ? 0 : countTitles(sample, hints);
    if (titles == sample.records.size())
        throw InputError(path.string() + " is empty.");
    const Record& first = sample.records[titles];
    const auto below = std::span(sample.records).subspan(titles + 1);

    const auto header = hints.header ? hints.header : looksLikeHeader(first, below, hints);
    TableLayout layout{.dialect = sample.dialect,
                       .encoding = reader.encoding(),
                       .header = header.value_or(hasOnlyShortWords(first)),
                       .headerIsGuess = !header,
                       .firstLine = first.line};

    // A separator at the end of every line makes no column.
    std::size_t width = layout.header ? first.cells.size() : sample.width;
    const auto lastIsBlank = [&](const Record& row) {
        return row.cells.size() < width || trimmed(row.cells[width - 1]).empty();
    };
    while (width > 1 && lastIsBlank(first) && std::ranges::all_of(below, lastIsBlank))
        --width;
    for (std::size_t i = 0; i < width; ++i)
        layout.columns.emplace_back(layout.header ? std::string(trimmed(first.cells[i]))
                                                  : std::to_string(i));
    return layout;
}

} // namespace lathe
