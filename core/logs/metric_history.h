#pragma once

#include "base/json.h"
#include "stats/indexed_values.h"

#include <map>
#include <optional>

namespace lathe {

/// The points of one metric, by rising step.
struct Series {
    SharedList<double> steps;
    SharedList<double> times; ///< seconds of running, without pauses; none if the log has no times
    IndexedValues values;
};

/// A series in brief.
struct MetricSummary {
    std::string metric;
    double last = 0;
    std::optional<double> best; ///< always finite
    std::int64_t bestStep = 0;
};

/// By the words of its name: a loss, an error, a perplexity and the like.
bool isBetterLower(std::string_view metric);

/// What a log holds when the abandoned tails are taken out. Copies share their points.
class MetricHistory {
public:
    /// It replaces that series' points from its step on. `time` is in seconds since 1970.
    void add(std::string_view metric, std::int64_t step, std::optional<double> time, double value);
    /// Voids all points from `step` on, unless it is the log's first start.
    void restart(std::int64_t step, double time);
    /// Adds the points of another log's series, as add() would.
    void append(const std::string& metric, const Series& more);

    const std::map<std::string, Series, std::less<>>& series() const { return m_series; }
    /// The steps from which the run was resumed.
    const std::vector<double>& resumes() const { return m_resumes; }
    std::size_t points() const;
    /// The highest of any series, or 0.
    std::int64_t lastStep() const;
    /// The time of its first entry, or 0.
    double began() const { return m_began; }
    std::vector<MetricSummary> summaries() const;
    /// Every point, as metric,step,value.
    std::string toCsv() const;

    Json parameters = Json::object(); ///< hyperparameters that the log records, by dotted key
    std::size_t damagedRecords = 0;
    std::string warning; ///< of values that could not be read, or ""

private:
    std::map<std::string, Series, std::less<>> m_series;
    std::vector<double> m_resumes;
    std::optional<double> m_timeOrigin;
    double m_began = 0;
    bool m_started = false;
};

} // namespace lathe
