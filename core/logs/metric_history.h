#pragma once

#include "base/json.h"
#include "logs/media.h"
#include "logs/metric_direction.h"
#include "logs/series.h"

#include <map>
#include <optional>

namespace lathe {

/// Steps are held as doubles, so those of a log are cut to this.
inline constexpr std::int64_t highestStep = 1LL << 53;

/// The last and the best value of one metric.
struct MetricSummary {
    std::string metric;
    double last = 0;            ///< the latest, or in a log without times that of the highest step
    std::optional<double> best; ///< always finite
    std::int64_t bestStep = 0;
};

/// The metric that says most about how good the model is, by its name. Null if none does.
const MetricSummary* mainMetricOf(const std::vector<MetricSummary>& metrics);

/// What a log calls its run.
struct LoggedLabels {
    std::string name;
    std::vector<std::string> tags;
    std::string note;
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
    /// Appends a later launch's series, and drops the metric's old points from its first step
    /// beyond 0 on.
    void append(const std::string& metric, const Series& more);
    void addMedia(const MediaTag& tag, const MediaItem& item);
    void appendMedia(const MediaTag& tag, const SharedList<MediaItem>& more);
    /// Sets `warning` for one more part of the log that cannot be read, such as a line.
    /// `place` says where and what it is, without a full stop; only the first is shown.
    void noteDamage(const Message& place);

    const std::map<std::string, Series, std::less<>>& series() const { return m_series; }
    const std::map<MediaTag, SharedList<MediaItem>>& media() const { return m_media; }
    /// The steps from which the run was resumed.
    const std::vector<double>& resumes() const { return m_resumes; }
    std::size_t points() const;
    /// The highest step of any series, or 0. Those of system/ metrics count samples, not steps.
    std::int64_t lastStep() const;
    /// The time of the log's first entry, in seconds since 1970, or 0.
    double began() const { return m_began; }
    std::vector<MetricSummary> summaries() const;
    /// Every point, as CSV with the columns metric, step and value.
    std::string toCsv() const;

    Json parameters = Json::object(); ///< hyperparameters that the log records, by dotted key
    LoggedLabels labels;
    std::vector<double> launches; ///< when Lathe started the log's writer, ascending; may be empty
    std::size_t damagedRecords = 0;
    Message warning; ///< about values that were left out; empty if none were

private:
    std::map<std::string, Series, std::less<>> m_series;
    std::map<MediaTag, SharedList<MediaItem>> m_media;
    std::vector<double> m_resumes;
    Message m_firstDamage;
    std::int64_t m_damagedParts = 0;
    std::optional<double> m_timeOrigin;
    double m_began = 0;
    bool m_started = false;
};

} // namespace lathe
