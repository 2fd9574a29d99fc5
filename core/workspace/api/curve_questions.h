#pragma once

#include "base/wire/wire.h"
#include "stats/kept_points.h"

namespace lathe {

// Questions for Workspace::inspect() that let a reader follow curves over a slow link.

/// The first 64 bits of the SHA-256.
std::uint64_t shortHashOf(std::string_view bytes);

/// Asks whether the metric logs of some runs have changed, in a few bytes however many runs there
/// are. It reads no log.
struct WatchLogs {
    static constexpr const char* name = "watch-logs";
    static constexpr std::size_t mostRuns = 10'000;
    struct Answer {
        bool knowsRuns = true; ///< if not, ask again with `runs`
        /// Each run's HistoryChanges::logVersion; none if the reader knows them all.
        std::vector<std::uint64_t> versions;
    };

    std::uint64_t runsHash = 0;     ///< the short hash of the encoded ids
    std::vector<std::string> runs;  ///< the ids; left out once the workspace has seen them
    std::uint64_t versionsHash = 0; ///< the short hash of the encoded versions that the reader has
};

/// One curve of a plot, and how it is looked at.
struct CurveView {
    static constexpr double usualSmoothing = 0.8;
    static constexpr int usualColumns = 1000;
    static constexpr int mostColumns = 8000;

    std::vector<std::string> runs; ///< several make a mean with a band, which is always by step
    std::string metric;
    bool isByTime = false;
    double smoothing = 0;            ///< as Smoother's weight; 0 for none
    int columns = usualColumns;      ///< at least the plot's width in pixels
    std::optional<XRange> zoom;      ///< in steps or seconds
    std::vector<double> markedSteps; ///< whose times are wanted

    /// How the window first shows a run's metric.
    static CurveView usual(const std::string& run, const std::string& metric);
    bool operator==(const CurveView&) const = default;
};

/// Points by column: x in ascending order, the line, and for a band its lower and upper edge. A
/// table without points may have no columns.
using PointTable = std::vector<std::vector<double>>;

/// Those real points of a curve that decide how it looks in one view; see pointsToKeep().
struct ThinnedCurve {
    PointTable raw;      ///< it has a band only if there is no smoothing
    PointTable smoothed; ///< smoothed before it was thinned
    std::vector<double> markedTimes;

    std::uint64_t hash() const { return shortHashOf(encoded(*this)); }
};

/// Turns one table into another: keeps rows at both its ends, and replaces those in between.
struct TableSplice {
    std::uint64_t keptFirst = 0;
    std::uint64_t keptLast = 0;
    PointTable middle;
};

/// Turns the thinned curve that a reader has into the present one.
struct CurveChange {
    TableSplice raw;
    TableSplice smoothed;
    std::vector<double> markedTimes;

    static CurveChange between(const ThinnedCurve& had, const ThinnedCurve& now);
    /// Throws Error unless the result is well formed.
    ThinnedCurve appliedTo(const ThinnedCurve& had) const;
};

/// Asks for thinned curves. The answer has a change for each of the first ones: at least one, and
/// as many as fit into about a megabyte.
struct ThinCurves {
    static constexpr const char* name = "thin-curves";
    using Answer = std::vector<CurveChange>;
    struct Wanted {
        CurveView view;
        std::uint64_t hadHash = 0; ///< of what the reader has of this curve, in any view
    };

    std::vector<Wanted> curves;
};

} // namespace lathe
