#include "logs/metric_history.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <cmath>

namespace lathe {
namespace {

constexpr std::size_t maxMetrics = 100'000;
constexpr std::size_t maxMediaTags = 10'000;

/// Drops the points that a relaunched program will log again, given that its first is at `step`.
void dropLostTail(Series& series, double step)
{
    series.dropFrom(step);
    if (series.steps.size() < 2 || series.steps.back() > 0)
        return;
    // The program started over and logged step 0 again, so only the newest point there is kept.
    const double again = series.values.back();
    const double time = series.times.back();
    series = {};
    series.add(0, time, again);
}

/// Higher for a metric that says more about how good the model is.
int interestOf(const MetricSummary& summary)
{
    const std::string name = lowered(summary.metric);
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    const bool isLower = isBetterLower(summary.metric);
    const int kind = isLower ? 1 : has("f1") ? 3 : has("acc") || has("auc") ? 2 : 0;
    return !summary.best || kind == 0 ? 0 : kind + (has("val") ? 8 : has("test") ? 4 : 0);
}

} // namespace

const MetricSummary* mainMetricOf(const std::vector<MetricSummary>& metrics)
{
    const auto main = std::ranges::max_element(metrics, {}, interestOf);
    return main != metrics.end() && interestOf(*main) > 0 ? &*main : nullptr;
}

void MetricHistory::add(std::string_view metric, std::int64_t step, std::optional<double> time,
                        double value)
{
    auto found = m_series.find(metric);
    if (found == m_series.end() && m_series.size() >= maxMetrics) {
        if (warning.empty())
            warning =
                msg("The log has more than %1 metrics. The curves lack the rest.", maxMetrics);
        return;
    }
    Series& series =
        (found != m_series.end() ? found : m_series.emplace(metric, Series()).first)->second;
    const auto at = static_cast<double>(step);
    if (!time)
        return series.add(at, std::nullopt, value);
    if (!m_timeOrigin)
        m_timeOrigin = m_began = *time;
    // Step 0 does not show where a launch resumes: validations outside training are logged there.
    if (!launches.empty() && (step > 0 || series.steps.empty())) {
        const auto next = std::ranges::upper_bound(launches, series.lastWallTime);
        if (next != launches.end() && *next <= *time)
            dropLostTail(series, at);
        series.lastWallTime = *time;
    }
    series.add(at, *time - *m_timeOrigin, value);
}

void MetricHistory::sortByStep()
{
    for (auto& [name, series] : m_series)
        series.sortByStep();
}

void MetricHistory::restart(std::int64_t step, double time)
{
    if (!m_timeOrigin)
        m_timeOrigin = m_began = time;
    // PyTorch's purge_step writes a marker on resume, but none at the first launch.
    if (!std::exchange(m_started, true) && (step <= 0 || (m_series.empty() && m_media.empty())))
        return;
    const auto from = static_cast<double>(step);
    double elapsed = 0;
    for (auto& [name, series] : m_series) {
        series.dropFrom(from);
        elapsed = std::max(elapsed, series.times.empty() ? 0 : series.times.back());
    }
    std::erase_if(m_series, [](const auto& entry) { return entry.second.steps.empty(); });
    for (auto& [tag, items] : m_media) {
        std::vector<MediaItem> kept(items.begin(), items.end());
        if (std::erase_if(kept, [&](const MediaItem& item) { return item.step >= step; }) > 0)
            items = kept;
    }
    std::erase_if(m_media, [](const auto& entry) { return entry.second.empty(); });
    m_resumes.erase(std::ranges::lower_bound(m_resumes, from - 1), m_resumes.end());
    if (step > 1)
        m_resumes.push_back(from - 1);
    m_timeOrigin = time - elapsed;
}

void MetricHistory::append(const std::string& metric, const Series& more)
{
    const auto [place, isNew] = m_series.try_emplace(metric, more);
    if (isNew)
        return;
    Series& series = place->second;
    // Step 0 does not show where a launch resumes: validations outside training are logged there.
    if (const double* resumed = std::ranges::upper_bound(more.steps, 0.0);
        resumed != more.steps.end())
        series.dropFrom(*resumed);
    if (!series.steps.empty() && series.steps.back() <= 0)
        series.dropFrom(more.steps.front());
    // `more` may have been rewritten since it was last joined on, so this must not pass for the
    // first part with points appended.
    series.values = std::vector(series.values.begin(), series.values.end());
    const double elapsed = series.times.empty() ? 0 : series.times.back();
    const SharedList<double>& steps = more.logOrder ? more.logOrder->steps : more.steps;
    for (std::size_t i = 0; i < steps.size(); ++i)
        series.add(steps[i],
                   i < more.times.size() ? std::optional(elapsed + more.times[i]) : std::nullopt,
                   more.valuesByTime()[i]);
    series.sortByStep();
}

void MetricHistory::addMedia(const MediaTag& tag, const MediaItem& item)
{
    if (m_media.size() < maxMediaTags || m_media.contains(tag))
        m_media[tag].push_back(item);
    else if (warning.empty())
        warning = msg("The log has media under more than %1 names. The rest are not shown.",
                      maxMediaTags);
}

void MetricHistory::appendMedia(const MediaTag& tag, const SharedList<MediaItem>& more)
{
    if (const auto [place, isNew] = m_media.try_emplace(tag, more); !isNew)
        std::ranges::copy(more, std::back_inserter(place->second));
}

void MetricHistory::noteDamage(const Message& place)
{
    if (m_damagedParts++ == 0)
        m_firstDamage = place;
    warning = m_damagedParts == 1 ? msg("%1. The curves lack what is there.", m_firstDamage)
                                  : msg("%1. The curves lack what is there and in %2.",
                                        m_firstDamage, countOf(m_damagedParts - 1, "other place"));
}

std::int64_t MetricHistory::lastStep() const
{
    double last = 0;
    for (const auto& [name, series] : m_series)
        last = std::max(last, name.starts_with("system/") ? 0 : series.steps.back());
    return static_cast<std::int64_t>(last);
}

std::size_t MetricHistory::points() const
{
    std::size_t count = 0;
    for (const auto& [name, series] : m_series)
        count += series.steps.size();
    return count;
}

std::vector<MetricSummary> MetricHistory::summaries() const
{
    std::vector<MetricSummary> result;
    for (const auto& [name, series] : m_series) {
        const double last = (series.times.empty() ? series.values : series.valuesByTime()).back();
        MetricSummary& summary = result.emplace_back(MetricSummary{name, last});
        if (const std::size_t best = series.values.placeOfExtreme(isBetterLower(name));
            best < series.values.size()) {
            summary.best = series.values[best];
            summary.bestStep = static_cast<std::int64_t>(series.steps[best]);
        }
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
            // An event file holds floats, whose shortest text is not that of the same double.
            csv += cell + formatFixed(series.steps[i], 0) + "," +
                   (single == value && !series.times.empty() ? formatNumber(single)
                                                             : formatNumber(value)) +
                   "\n";
        }
    }
    return csv;
}

} // namespace lathe
