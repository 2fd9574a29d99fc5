#include "logs/metric_history.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <array>
#include <cmath>

namespace lathe {
namespace {

constexpr std::size_t maxMetrics = 100'000;

void dropFrom(Series& series, double step)
{
    const auto kept = static_cast<std::size_t>(std::ranges::lower_bound(series.steps, step) -
                                               series.steps.begin());
    series.steps.truncate(kept);
    series.times.truncate(kept);
    series.values.truncate(kept);
}

} // namespace

bool isBetterLower(std::string_view metric)
{
    constexpr std::array words{"err", "error", "ppl",  "perplexity", "wer",         "cer",
                               "mae", "mse",   "rmse", "nll",        "crossentropy"};
    std::string name = lowered(metric);
    std::ranges::replace_if(
        name, [](char character) { return character < 'a' || character > 'z'; }, ' ');
    return name.find("loss") != std::string::npos ||
           std::ranges::any_of(splitAt(name, ' '), [&](const std::string& word) {
               return std::ranges::count(words, word) > 0;
           });
}

void MetricHistory::add(std::string_view metric, std::int64_t step, std::optional<double> time,
                        double value)
{
    auto found = m_series.find(metric);
    if (found == m_series.end() && m_series.size() >= maxMetrics) {
        if (warning.empty())
            warning = "The log has more than " + std::to_string(maxMetrics) +
                      " metrics. The curves lack the rest.";
        return;
    }
    Series& series =
        (found != m_series.end() ? found : m_series.emplace(metric, Series()).first)->second;
    if (!series.steps.empty() && series.steps.back() >= static_cast<double>(step))
        dropFrom(series, static_cast<double>(step));
    series.steps.push_back(static_cast<double>(step));
    series.values.push_back(value);
    if (!time)
        return;
    if (!m_timeOrigin)
        m_timeOrigin = m_began = *time;
    series.times.push_back(
        std::max(series.times.empty() ? 0 : series.times.back(), *time - *m_timeOrigin));
}

void MetricHistory::restart(std::int64_t step, double time)
{
    if (!m_timeOrigin)
        m_timeOrigin = m_began = time;
    if (!std::exchange(m_started, true))
        return;
    const auto from = static_cast<double>(step);
    double elapsed = 0;
    for (auto& [name, series] : m_series) {
        dropFrom(series, from);
        elapsed = std::max(elapsed, series.times.empty() ? 0 : series.times.back());
    }
    std::erase_if(m_series, [](const auto& entry) { return entry.second.steps.empty(); });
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
    dropFrom(series, more.steps.front());
    const double elapsed = series.times.empty() ? 0 : series.times.back();
    for (std::size_t i = 0; i < more.steps.size(); ++i) {
        series.steps.push_back(more.steps[i]);
        series.values.push_back(more.values[i]);
        if (i < more.times.size())
            series.times.push_back(elapsed + more.times[i]);
    }
}

std::int64_t MetricHistory::lastStep() const
{
    double last = 0;
    for (const auto& [name, series] : m_series)
        last = std::max(last, series.steps.back());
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
        MetricSummary& summary = result.emplace_back(MetricSummary{name, series.values.back()});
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
