#include "tables/separators.h"

#include "base/strings.h"
#include "tables/cells.h"

#include <algorithm>
#include <map>
#include <span>

namespace lathe {
namespace {

constexpr std::size_t sampledRecords = 1000;
constexpr std::size_t sampledCells = 200'000;
constexpr std::size_t sampledBytes = maxRecordBytes;

Sample takeSample(RecordReader& reader, Dialect dialect)
{
    Sample sample{dialect};
    reader.restart(dialect);
    std::map<std::size_t, std::size_t> widths;
    std::size_t cells = 0;
    std::size_t bytes = 0;
    for (Record record; sample.records.size() < sampledRecords &&
                        (bytes < sampledBytes || sample.records.size() < 2) &&
                        (cells < sampledCells || sample.records.size() < 20) &&
                        reader.next(record);) {
        // Tab-separated files are often written with no quoting at all, as Ditto's are.
        if (dialect.separator == '\t' && dialect.quoting &&
            (record.bareQuote || !record.fault.empty()))
            return takeSample(reader, {'\t', false, dialect.skippedLines});
        if (record.isBlank())
            continue;
        widths[record.cells.size()] += record.fault.empty() ? 1 : 0;
        cells += record.cells.size();
        for (const std::string& cell : record.cells)
            bytes += cell.size();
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

/// The share of the cells, in the last rows of the sample, that are numbers and the like.
double valueShare(const Sample& sample)
{
    double values = 0;
    double cells = 0;
    for (const Record& record :
         std::span(sample.records).last(std::min<std::size_t>(50, sample.records.size()))) {
        values += static_cast<double>(std::ranges::count_if(record.cells, isValue));
        cells += static_cast<double>(record.filledCells());
    }
    return cells > 0 ? values / cells : 0;
}

Sample bestOfMarks(RecordReader& reader, Sample best, bool quotes)
{
    // Text holds commas far more often than tabs, so a later candidate must be clearly better.
    for (const char candidate : {';', ',', '|'}) {
        Sample sample = takeSample(reader, {candidate, quotes, best.dialect.skippedLines});
        if (sample.width < 2)
            continue;
        const bool tabs = best.dialect.separator == '\t' && best.records[0].cells.size() > 1;
        const bool tied = !tabs && best.width > 1 && sample.agreement == best.agreement;
        const double lead = tied ? valueShare(sample) - valueShare(best) : 0;
        const bool wider = tied && lead >= 0 && sample.width > best.width + 1 && candidate == ',';
        if (best.width < 2 || wider || lead > 0.25 ||
            sample.agreement > best.agreement + (tabs ? 0.5 : 0))
            best = std::move(sample);
        best.isGuess = best.isGuess || (tied && std::abs(lead) <= 0.25 && valueShare(best) < 1);
    }
    return best;
}

/// Spaces are inside most text, so they separate only what is mostly numbers, or what is regular
/// and has no other separator.
bool prefersSpaces(const Sample& spaced, const Sample& marked)
{
    const bool unmarked = marked.width < 2 || marked.agreement < 0.5;
    if (spaced.width < 2 || spaced.agreement < 0.5)
        return false;
    if (unmarked)
        return valueShare(spaced) >= 0.4 || (spaced.agreement == 1 && spaced.records.size() > 1);
    if (spaced.agreement > marked.agreement)
        return valueShare(spaced) >= 0.6 && valueShare(spaced) > valueShare(marked) + 0.1;
    // Commas that fit as well can be decimal ones, if most of the numbers have one.
    return marked.dialect.separator == ',' && spaced.agreement == marked.agreement &&
           valueShare(spaced) == 1 && valueShare(marked) < 1 &&
           (marked.width - 1) * 2 >= spaced.width;
}

} // namespace

bool declaresSeparator(const Record& record)
{
    return record.filledCells() == 1 && trimmed(record.cells[0]).size() <= 5 &&
           lowered(trimmed(record.cells[0])).starts_with("sep=");
}

Sample sampleTable(RecordReader& reader, const TableHints& hints)
{
    const std::int64_t skipped = hints.skipLines.value_or(0);
    for (const auto& [name, separator] : separatorNames()) {
        if (name == hints.separator)
            return takeSample(reader, {separator, separator != 0 && hints.quotes, skipped});
    }
    Sample tabbed = takeSample(reader, {'\t', hints.quotes, skipped});
    if (tabbed.records.empty())
        return tabbed;
    if (const Record& first = tabbed.records[0]; declaresSeparator(first)) {
        const std::string_view line = trimmed(first.cells[0]);
        return takeSample(reader, {line.size() == 5 ? line[4] : '\t', hints.quotes, skipped});
    }
    Sample marked = bestOfMarks(reader, std::move(tabbed), hints.quotes);
    Sample spaced = takeSample(reader, {' ', hints.quotes, skipped});
    if (prefersSpaces(spaced, marked)) {
        spaced.isGuess = valueShare(spaced) < 0.4 || (marked.width > 1 && marked.agreement == 1);
        return spaced;
    }
    const auto unsplit = std::ranges::count_if(
        marked.records, [](const Record& row) { return row.cells.size() == 1; });
    if (marked.width > 1 && marked.records.size() >= 20 && unsplit * 2 > std::ssize(marked.records))
        return takeSample(reader, {'\0', false, skipped}); // sentences, some with a comma
    return marked.width > 1 ? marked : takeSample(reader, {',', hints.quotes, skipped});
}

} // namespace lathe
