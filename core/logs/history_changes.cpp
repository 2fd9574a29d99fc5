#include "logs/history_changes.h"

#include <bit>
#include <cmath>
#include <set>

namespace lathe {
namespace {

const SharedList<double>& loggedStepsOf(const Series& series)
{
    return series.logOrder ? series.logOrder->steps : series.steps;
}

bool hasEveryTime(const Series& series)
{
    return series.times.size() == series.valuesByTime().size();
}

LoggedPoints loggedPointsOf(const Series& series, std::size_t first, std::size_t end)
{
    const auto part = [&](const auto& list) {
        return std::vector(list.begin() + first, list.begin() + end);
    };
    return {part(loggedStepsOf(series)), part(series.valuesByTime()),
            hasEveryTime(series) ? part(series.times) : std::vector<double>(),
            series.logOrder.has_value()};
}

/// Continues `hash` over more points. However a series is cut into pages, its hash is the same.
std::uint64_t hashOfPoints(std::uint64_t hash, std::span<const double> steps,
                           std::span<const double> values, std::span<const double> times)
{
    for (std::size_t i = 0; i < steps.size(); ++i) {
        for (const double number : {steps[i], values[i], times.empty() ? -1 : times[i]}) {
            hash = (hash ^ std::bit_cast<std::uint64_t>(number)) * 0x9E3779B97F4A7C15;
            hash ^= hash >> 32;
        }
    }
    return hash;
}

/// Whether the series starts with the points that the reader has.
bool startsWithPointsOf(const SeriesCursor& had, const Series& series)
{
    if (had.isOutline || had.points == 0 || had.points > series.valuesByTime().size())
        return false;
    return had.lineage == series.values.lineage() ||
           had.hash ==
               hashOfPoints(0, std::span(loggedStepsOf(series)).first(had.points),
                            series.valuesByTime(),
                            std::span(series.times).first(hasEveryTime(series) ? had.points : 0));
}

std::optional<SeriesChange> sharedChange(const SeriesCursor& had, const Series& series)
{
    const SeriesCursor next{series.values.lineage(), series.valuesByTime().size()};
    return had == next ? std::nullopt : std::optional(SeriesChange{.next = next, .shared = series});
}

std::optional<SeriesChange> pageChange(const SeriesCursor& had, const Series& series,
                                       std::size_t room)
{
    const SeriesCursor kept = startsWithPointsOf(had, series) ? had : SeriesCursor();
    const std::size_t end = std::min(series.valuesByTime().size(), kept.points + room);
    if (end == kept.points)
        return std::nullopt;
    LoggedPoints points = loggedPointsOf(series, kept.points, end);
    const std::uint64_t hash = hashOfPoints(kept.hash, points.steps, points.values, points.times);
    return SeriesChange{{series.values.lineage(), end, hash}, kept.points > 0, std::move(points)};
}

std::optional<SeriesChange> outlineChange(const SeriesCursor& had, const Series& series)
{
    const std::size_t last = series.steps.size() - 1;
    LoggedPoints points;
    for (const std::size_t at :
         std::set<std::size_t>{0, std::min(series.values.placeOfExtreme(true), last),
                               std::min(series.values.placeOfExtreme(false), last), last}) {
        points.steps.push_back(series.steps[at]);
        points.values.push_back(series.values[at]);
    }
    if (!series.times.empty()) { // the last value is then the latest, whatever its step
        points.times.assign(points.steps.size(), series.times.front());
        points.steps.push_back(loggedStepsOf(series).back());
        points.values.push_back(series.valuesByTime().back());
        points.times.push_back(series.times.back());
    }
    const SeriesCursor next{0, series.valuesByTime().size(),
                            hashOfPoints(0, points.steps, points.values, points.times), true};
    return had == next ? std::nullopt : std::optional(SeriesChange{next, false, std::move(points)});
}

} // namespace

void encode(WireWriter& out, const HistoryCursor& cursor)
{
    encode(out, std::tie(cursor.series, cursor.takesOutlines, cursor.onlyMetric));
}

void decode(WireReader& in, HistoryCursor& cursor)
{
    auto fields = std::tie(cursor.series, cursor.takesOutlines, cursor.onlyMetric);
    decode(in, fields);
    cursor.isRemote = true;
}

void SeriesChange::applyTo(Series& own) const
{
    if (shared) {
        own = *shared;
        return;
    }
    WireReader::require(!isTail ||
                        (!own.steps.empty() && own.times.empty() == points.times.empty()));
    if (!isTail)
        own = {};
    // Only a series with a log order keeps a point that repeats the one before it.
    if (points.goesBack && !own.logOrder)
        own.logOrder = Series::LogOrder{own.steps, own.steps, own.values, own.steps.size()};
    for (std::size_t i = 0; i < points.steps.size(); ++i) {
        own.add(points.steps[i],
                points.times.empty() ? std::nullopt : std::optional(points.times[i]),
                points.values[i]);
    }
    own.sortByStep();
}

void encode(WireWriter& out, const SeriesChange& change)
{
    encode(out, std::tie(change.next, change.isTail));
    if (change.shared)
        encode(out, loggedPointsOf(*change.shared, 0, change.shared->valuesByTime().size()));
    else
        encode(out, change.points);
}

void decode(WireReader& in, SeriesChange& change)
{
    auto fields = std::tie(change.next, change.isTail, change.points);
    decode(in, fields);
    const auto& [steps, values, times, goesBack] = change.points;
    const auto isInRange = [](double number) { return std::abs(number) <= 0x1p62; };
    WireReader::require(!steps.empty() && values.size() == steps.size() &&
                        (times.empty() || times.size() == steps.size()) &&
                        std::ranges::all_of(steps, isInRange) &&
                        std::ranges::all_of(times, isInRange));
}

HistoryChanges HistoryChanges::since(const HistoryCursor& cursor, const MetricHistory& history)
{
    HistoryChanges changes{.resumes = history.resumes(),
                           .damagedRecords = history.damagedRecords,
                           .warning = history.warning};
    std::size_t room = mostPointsInAPage;
    for (const auto& [metric, series] : history.series()) {
        if (!cursor.onlyMetric.empty() && metric != cursor.onlyMetric)
            continue;
        const auto found = cursor.series.find(metric);
        const SeriesCursor had = found == cursor.series.end() ? SeriesCursor() : found->second;
        const std::size_t size = series.valuesByTime().size();
        auto change = !cursor.isRemote ? sharedChange(had, series)
                      : cursor.takesOutlines && size > mostPointsUnthinned
                          ? outlineChange(had, series)
                          : pageChange(had, series, std::max<std::size_t>(room, 1));
        if (!change)
            continue;
        changes.hasMore = changes.hasMore || room == 0 || change->next.points < size;
        if (room == 0)
            break;
        if (cursor.isRemote) // a name takes about as much room as a few points
            room -= std::min(room, change->points.steps.size() + 4 + metric.size() / 24);
        changes.changed.emplace(metric, std::move(*change));
    }
    for (const auto& [metric, had] : cursor.series) {
        if (!history.series().contains(metric))
            changes.removed.push_back(metric);
    }
    return changes;
}

} // namespace lathe
