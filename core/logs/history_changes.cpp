#include "logs/history_changes.h"

namespace lathe {
namespace {

/// Writes the numbers from `first` on, as a std::vector of them would be written.
template <typename List>
void encodeFrom(WireWriter& out, const List& numbers, std::size_t first)
{
    out.writeCount(numbers.size() - first);
    out.write(numbers.begin() + first, (numbers.size() - first) * sizeof(double));
}

std::vector<double> decodeNumbers(WireReader& in)
{
    std::vector<double> numbers;
    decode(in, numbers);
    return numbers;
}

} // namespace

void SeriesChange::applyTo(Series& own) const
{
    if (!isTail) {
        own = series;
        return;
    }
    WireReader::require(own.steps.size() == kept.points && own.times.size() == kept.times);
    std::ranges::copy(series.steps, std::back_inserter(own.steps));
    std::ranges::copy(series.values, std::back_inserter(own.values));
    std::ranges::copy(series.times, std::back_inserter(own.times));
}

void encode(WireWriter& out, const SeriesChange& change)
{
    const Series& series = change.series;
    const SeriesCursor skipped = change.isTail ? SeriesCursor() : change.kept;
    encode(out, std::tuple(change.kept, change.next, series.logOrder.has_value()));
    encodeFrom(out, series.steps, skipped.points);
    encodeFrom(out, series.values, skipped.points);
    encodeFrom(out, series.times, skipped.times);
    if (series.logOrder)
        encodeFrom(out, series.logOrder->values, 0);
}

void decode(WireReader& in, SeriesChange& change)
{
    bool hasLogOrder = false;
    auto head = std::tie(change.kept, change.next, hasLogOrder);
    decode(in, head);
    Series& series = change.series;
    series.steps = decodeNumbers(in);
    series.values = decodeNumbers(in);
    series.times = decodeNumbers(in);
    if (hasLogOrder) // a reader only draws these values, and never adds to them
        series.logOrder = Series::LogOrder{.values = decodeNumbers(in)};
    change.isTail = change.kept.points > 0;
    WireReader::require(series.steps.size() == series.values.size() &&
                        series.times.size() <= series.valuesByTime().size() &&
                        (change.isTail || !series.steps.empty()));
}

HistoryChanges HistoryChanges::since(const HistoryCursor& cursor, const MetricHistory& history)
{
    HistoryChanges changes{.resumes = history.resumes(),
                           .damagedRecords = history.damagedRecords,
                           .warning = history.warning};
    for (const auto& [metric, series] : history.series()) {
        const SeriesCursor next{series.values.lineage(), series.values.size(), series.times.size()};
        const auto found = cursor.find(metric);
        const SeriesCursor had = found == cursor.end() ? SeriesCursor() : found->second;
        const bool hasOnlyGrown = had.lineage == next.lineage && had.points <= next.points &&
                                  had.times <= next.times && !series.logOrder;
        if (had != next)
            changes.changed[metric] = {hasOnlyGrown ? had : SeriesCursor(), next, series};
    }
    for (const auto& [metric, had] : cursor) {
        if (!history.series().contains(metric))
            changes.removed.push_back(metric);
    }
    return changes;
}

} // namespace lathe
