#include "runs/metric_history.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

void dropFrom(Series& series, double step)
{
    const auto kept = static_cast<std::size_t>(std::ranges::lower_bound(series.steps, step) -
                                               series.steps.begin());
    series.steps.resize(kept);
    series.times.resize(kept);
    series.values.resize(kept);
}

} // namespace

MetricUpdate readMetrics(const Path& folder, const MetricCursor& from)
{
    MetricUpdate update{.cursor = from};
    for (const Path& file : eventFiles(folder)) {
        const std::string name = file.filename();
        if (name < from.file)
            continue;
        const std::uint64_t offset = name == from.file ? from.offset : 0;
        EventBatch batch = readEvents(File::openToRead(file).readFrom(offset));
        std::ranges::move(batch.events, std::back_inserter(update.events));
        update.damagedRecords += batch.damagedRecords;
        update.cursor = {name, offset + batch.consumed};
    }
    return update;
}

void MetricHistory::add(const std::vector<MetricEvent>& events)
{
    for (const MetricEvent& event : events) {
        if (event.metric.empty()) {
            restart(event);
            continue;
        }
        if (!m_timeOrigin)
            m_timeOrigin = event.time;
        Series& series = m_series[event.metric];
        const auto step = static_cast<double>(event.step);
        if (!series.steps.empty() && series.steps.back() >= step)
            dropFrom(series, step);
        const double earliest = series.times.empty() ? 0 : series.times.back();
        series.steps.push_back(step);
        series.times.push_back(std::max(earliest, event.time - *m_timeOrigin));
        series.values.push_back(event.value);
    }
}

void MetricHistory::restart(const MetricEvent& event)
{
    const auto step = static_cast<double>(event.step);
    double elapsed = 0;
    if (m_timeOrigin) {
        for (auto& [name, series] : m_series) {
            dropFrom(series, step);
            elapsed = std::max(elapsed, series.times.empty() ? 0 : series.times.back());
        }
        std::erase_if(m_series, [](const auto& entry) { return entry.second.steps.empty(); });
        std::erase_if(m_resumes, [&](double from) { return from >= step - 1; });
        if (step > 1)
            m_resumes.push_back(step - 1);
    }
    m_timeOrigin = event.time - elapsed;
}

std::vector<MetricSummary> MetricHistory::summaries() const
{
    std::vector<MetricSummary> result;
    for (const auto& [name, series] : m_series) {
        const double sign = name.find("loss") == std::string::npos ? 1 : -1;
        MetricSummary summary{name, series.values.back()};
        for (std::size_t i = 0; i < series.values.size(); ++i) {
            const double value = series.values[i];
            if (std::isfinite(value) && (!summary.best || sign * value > sign * *summary.best)) {
                summary.best = value;
                summary.bestStep = static_cast<std::int64_t>(series.steps[i]);
            }
        }
        result.push_back(summary);
    }
    return result;
}

std::string MetricHistory::toCsv() const
{
    std::string csv = "metric,step,value\n";
    for (const auto& [name, series] : m_series) {
        const std::string cell = csvText(name) + ",";
        for (std::size_t i = 0; i < series.steps.size(); ++i) {
            const double value = series.values[i];
            const auto single = static_cast<float>(value);
            csv += cell + formatFixed(series.steps[i], 0) + "," +
                   (single == value ? formatNumber(single) : formatNumber(value)) + "\n";
        }
    }
    return csv;
}

} // namespace lathe
