#include "data/tables/detection/separators.h"

#include "base/strings.h"
#include "data/tables/cells/cells.h"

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
    SampleBudget budget;
    for (Record record; budget.isLeft() && reader.next(record);) {
        // Tab-separated files are often written with no quoting at all, as Ditto's are.
        if (dialect.separator == '\t' && dialect.quoting &&
            (record.bareQuote || !record.fault.empty()))
            return takeSample(reader, {'\t', false, dialect.skippedLines, dialect.dropsMarks});
        if (record.isBlank())
            continue;
        widths[record.cells.size()] += record.fault.empty() ? 1 : 0;
        budget.spend(record);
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

/// The fraction of cells in the sample's last rows for which isValue() holds.
double valueFraction(const Sample& sample)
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

Sample bestSeparator(RecordReader& reader, Sample best, bool quotes)
{
    // Text holds commas far more often than tabs, so a later candidate must be clearly better.
    for (const char candidate : {';', ',', '|'}) {
        const Dialect before = best.dialect;
        Sample sample =
            takeSample(reader, {candidate, quotes, before.skippedLines, before.dropsMarks});
        if (sample.width < 2)
            continue;
        const bool tabs = best.dialect.separator == '\t' && best.records[0].cells.size() > 1;
        const bool tied = !tabs && best.width > 1 && sample.agreement == best.agreement;
        const double gain = tied ? valueFraction(sample) - valueFraction(best) : 0;
        const bool wider = tied && gain >= 0 && sample.width > best.width + 1 && candidate == ',';
        if (best.width < 2 || wider || gain > 0.25 ||
            sample.agreement > best.agreement + (tabs ? 0.5 : 0))
            best = std::move(sample);
        if (tied && std::abs(gain) <= 0.25 && valueFraction(best) < 1)
            best.rival = best.dialect.separator == candidate ? before.separator : candidate;
    }
    return best;
}

/// Whether to split at spaces. Most text has spaces, so they separate only a table of mostly
/// numbers, or a regular one with no other separator.
bool prefersSpaces(const Sample& spaced, const Sample& marked)
{
    const bool unmarked = marked.width < 2 || marked.agreement < 0.5;
    if (spaced.width < 2 || spaced.agreement < 0.5)
        return false;
    if (unmarked)
        return valueFraction(spaced) >= 0.4 || (spaced.agreement == 1 && spaced.records.size() > 1);
    if (spaced.agreement > marked.agreement)
        return valueFraction(spaced) >= 0.6 && valueFraction(spaced) > valueFraction(marked) + 0.1;
    // Commas that fit as well can be decimal ones, if most of the numbers have one.
    return marked.dialect.separator == ',' && spaced.agreement == marked.agreement &&
           valueFraction(spaced) == 1 && valueFraction(marked) < 1 &&
           (marked.width - 1) * 2 >= spaced.width;
}

} // namespace

void SampleBudget::spend(const Record& record)
{
    ++m_records;
    m_cells += record.cells.size();
    for (const std::string& cell : record.cells)
        m_bytes += cell.size();
}

bool SampleBudget::isLeft() const
{
    return m_records < sampledRecords && (m_bytes < sampledBytes || m_records < 2) &&
           (m_cells < sampledCells || m_records < 20);
}

bool declaresSeparator(const Record& record)
{
    return record.filledCells() == 1 && trimmed(record.cells[0]).size() <= 5 &&
           lowered(trimmed(record.cells[0])).starts_with("sep=");
}

Sample sampleTable(RecordReader& reader, const TableHints& hints)
{
    const bool quotes = hints.quotes.value_or(true);
    const auto sampleWith = [&](char separator) {
        return takeSample(reader, {separator, separator != 0 && quotes, hints.skipLines.value_or(0),
                                   hints.isCurrent()});
    };
    for (const auto& [name, separator] : separatorNames()) {
        if (name == hints.separator)
            return sampleWith(separator);
    }
    Sample tabbed = sampleWith('\t');
    if (tabbed.records.empty())
        return tabbed;
    if (const Record& first = tabbed.records[0]; declaresSeparator(first)) {
        const std::string_view line = trimmed(first.cells[0]);
        return sampleWith(line.size() == 5 ? line[4] : '\t');
    }
    Sample marked = bestSeparator(reader, std::move(tabbed), quotes);
    Sample spaced = sampleWith(' ');
    if (prefersSpaces(spaced, marked)) {
        if (marked.width > 1 && marked.agreement == 1)
            spaced.rival = marked.dialect.separator;
        else if (valueFraction(spaced) < 0.4)
            spaced.rival = '\0';
        return spaced;
    }
    const auto unsplit = std::ranges::count_if(
        marked.records, [](const Record& row) { return row.cells.size() == 1; });
    if (marked.width > 1 && marked.records.size() >= 20 && unsplit * 2 > std::ssize(marked.records))
        return sampleWith('\0'); // sentences, some with a comma
    return marked.width > 1 ? marked : sampleWith(',');
}

} // namespace lathe
