#pragma once

#include "base/wire/wire.h"
#include "logs/metric_history.h"

namespace lathe {

/// How much of one series a reader has.
struct SeriesCursor {
    std::uint64_t lineage = 0; ///< IndexedValues::lineage() of its values
    std::uint64_t points = 0;
    std::uint64_t times = 0;

    bool operator==(const SeriesCursor&) const = default;
};

/// How much of each metric a reader has. It is empty at first.
using HistoryCursor = std::map<std::string, SeriesCursor>;

/// One series that has grown or has been replaced. Only what the reader lacks crosses the wire.
/// Within one process it holds the whole series, whose points are shared and not copied.
struct SeriesChange {
    SeriesCursor kept; ///< what the reader has and keeps; zeros when the series is replaced
    SeriesCursor next;
    Series series;
    bool isTail = false; ///< `series` starts after what is kept

    /// `own` must be the series that the reader's cursor described.
    void applyTo(Series& own) const;
};

void encode(WireWriter& out, const SeriesChange& change);
void decode(WireReader& in, SeriesChange& change);

/// What a reader needs to bring its copy of a run's metrics up to date.
struct HistoryChanges {
    std::map<std::string, SeriesChange> changed;
    std::vector<std::string> removed;
    std::vector<double> resumes;
    std::uint64_t damagedRecords = 0;
    Message warning; ///< about values that could not be read
    Message problem; ///< why the log cannot be read just now; what was read earlier stays

    static HistoryChanges since(const HistoryCursor& cursor, const MetricHistory& history);
};

} // namespace lathe
