#pragma once

#include "base/json.h"
#include "logs/metric_direction.h"
#include "logs/series.h"

#include <map>
#include <optional>

namespace lathe {

/// The last and the best value of one metric.
struct MetricSummary {
    std::string metric;
    double last = 0;            ///< the latest, or in a log without times that of the highest step
    std::optional<double> best; ///< always finite
    std::int64_t bestStep = 0;
};

/// A log's metrics, without the points that a resume from an earlier step made obsolete. Copies
/// share their points.
class MetricHistory {
public:
    MetricHistory() = default;
    /// A copy of another history's curves, which is only read.
    MetricHistory(std::map<std::string, Series, std::less<>> series, std::vector<double> resumes)
        : m_series(std::move(series)), m_resumes(std::move(resumes))
    {
    }

    /// Adds a point; `time` is in seconds since 1970. A step that goes back drops nothing, unless
    /// it is the metric's first point after a new entry of `launches`. Then the metric's earlier
    /// points from that step on are dropped.
    void add(std::string_view metric, std::int64_t step, std::optional<double> time, double value);
    /// Call this after add(), before reading the series.
    void sortByStep();
    /// Handles a restart marker: drops all points from `step` on, unless it is the log's first
    /// start.
    void restart(std::int64_t step, double time);
    /// Appends a later launch's series, and drops the metric's old points from its first step on.
    void append(const std::string& metric, const Series& more);

    const std::map<std::string, Series, std::less<>>& series() const { return m_series; }
    /// The steps from which the run was resumed.
    const std::vector<double>& resumes() const { return m_resumes; }
    std::size_t points() const;
    /// The highest step of any series, or 0.
    std::int64_t lastStep() const;
    /// The time of the log's first entry, in seconds since 1970, or 0.
    double began() const { return m_began; }
    std::vector<MetricSummary> summaries() const;
    /// Every point, as CSV with the columns metric, step and value.
    std::string toCsv() const;

    Json parameters = Json::object(); ///< hyperparameters that the log records, by dotted key
    std::vector<double> launches; ///< when Lathe started the log's writer, ascending; may be empty
    std::size_t damagedRecords = 0;
    Message warning; ///< about values that were left out; empty if none were

private:
    std::map<std::string, Series, std::less<>> m_series;
    std::vector<double> m_resumes;
    std::optional<double> m_timeOrigin;
    double m_began = 0;
    bool m_started = false;
};

} // namespace lathe
