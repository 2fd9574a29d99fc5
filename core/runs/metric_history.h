#pragma once

#include "runs/event_file.h"

#include <map>
#include <optional>

namespace lathe {

/// How far a run's event files have been read.
struct MetricCursor {
    std::string file; ///< its name; "" at the start
    std::uint64_t offset = 0;
};

/// What a run logged behind a cursor.
struct MetricUpdate {
    std::vector<MetricEvent> events;
    MetricCursor cursor;
    std::size_t damagedRecords = 0;
};

MetricUpdate readMetrics(const Path& folder, const MetricCursor& from = {});

/// The points of one metric, by rising step.
struct Series {
    std::vector<double> steps;
    std::vector<double> times; ///< seconds of running; pauses between launches do not count
    std::vector<double> values;
};

/// A series in brief.
struct MetricSummary {
    std::string metric;
    double last = 0;
    std::optional<double> best; ///< the lowest of a loss, else the highest; always finite
    std::int64_t bestStep = 0;
};

/// The series that a run's events leave when the abandoned tails are taken out.
class MetricHistory {
public:
    void add(const std::vector<MetricEvent>& events);

    const std::map<std::string, Series>& series() const { return m_series; }
    /// The steps from which the run was resumed.
    const std::vector<double>& resumes() const { return m_resumes; }

    std::vector<MetricSummary> summaries() const;
    /// Every point, as metric,step,value.
    std::string toCsv() const;

private:
    void restart(const MetricEvent& event);

    std::map<std::string, Series> m_series;
    std::vector<double> m_resumes;
    std::optional<double> m_timeOrigin;
};

} // namespace lathe
