#pragma once

#include "base/wire/wire.h"
#include "logs/metric_history.h"

namespace lathe {

/// A longer series crosses a wire only as an outline, if the reader takes those.
inline constexpr std::size_t mostPointsUnthinned = 4096;
/// About 1.5 MB, so that a page never holds up another request for long.
inline constexpr std::size_t mostPointsInAPage = 65'536;

/// How much of one series a reader has.
struct SeriesCursor {
    std::uint64_t lineage = 0; ///< IndexedValues::lineage(), which saves checking `hash`
    std::uint64_t points = 0;  ///< counted in the order in which they were logged
    std::uint64_t hash = 0;    ///< of those points; it means the same to every process
    /// The reader has only the first, last, lowest and highest points. They give the series'
    /// MetricSummary, but not its curve.
    bool isOutline = false;

    bool operator==(const SeriesCursor&) const = default;
};

/// How much of each metric a reader has. It is empty at first.
struct HistoryCursor {
    std::map<std::string, SeriesCursor> series;
    bool takesOutlines = false;
    std::string onlyMetric; ///< "" for all
    /// Set by decode(). A reader in the same process shares whole series instead, at no cost.
    bool isRemote = false;
};

void encode(WireWriter& out, const HistoryCursor& cursor);
void decode(WireReader& in, HistoryCursor& cursor);

/// Some points of a series, in the order in which they were logged.
struct LoggedPoints {
    std::vector<double> steps;
    std::vector<double> values;
    std::vector<double> times; ///< empty if the log has none
    bool goesBack = false;     ///< the series has a Series::LogOrder
};

/// One series that has grown or has been replaced.
struct SeriesChange {
    SeriesCursor next;
    bool isTail = false; ///< `points` follow those that the reader has; otherwise they replace them
    LoggedPoints points;
    std::optional<Series> shared; ///< in place of `points`, for a reader in the same process

    /// `own` must be the series that the reader's cursor described.
    void applyTo(Series& own) const;
};

void encode(WireWriter& out, const SeriesChange& change);
void decode(WireReader& in, SeriesChange& change);

/// What a reader needs to bring its copy of a run's metrics up to date, or one page of that.
struct HistoryChanges {
    std::map<std::string, SeriesChange> changed;
    std::vector<std::string> removed;
    std::vector<double> resumes;
    std::uint64_t damagedRecords = 0;
    Message warning;              ///< about values that could not be read
    Message problem;              ///< why the log cannot be read just now; what was read stays
    bool hasMore = false;         ///< another page follows
    std::uint64_t logVersion = 0; ///< of the log's files, before they were read

    static HistoryChanges since(const HistoryCursor& cursor, const MetricHistory& history);
};

} // namespace lathe
