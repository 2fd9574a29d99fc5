#include "compare/comparison.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "compare/run_fields.h"
#include "data/datasets/splits.h"
#include "logs/metric_direction.h"
#include "models/sidecar/checks.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

/// Two keys to group a run by: its seeds, and all its other options but paths and names.
std::pair<std::string, std::string> seedsAndRest(const RunSummary& run)
{
    const Json& options = run.facts->options();
    std::string seeds;
    std::map<std::string, std::string> rest;
    for (const auto& [key, value] : options.items()) {
        const bool isPlace = options.contains(key + std::string(RunFacts::hashSuffix)) ||
                             key == "output_dir" || key == "logging_dir" || key == "run_name";
        if (isSeedKey(key))
            seeds += dumpJson(value, -1);
        else if (!isPlace)
            rest[key] = dumpJson(value, -1);
    }

    return {seeds, run.job + dumpJson(rest, -1)};
}

/// False for a metric such as a learning rate, a count or a speed.
bool hasABestValue(const std::string& metric)
{
    return directionOf(metric) != MetricDirection::None;
}

} // namespace

bool isSeedKey(const std::string& key)
{
    const std::string name = lowered(key);
    return name == "seed" || name.ends_with(".seed") || name.ends_with("_seed") ||
           name.ends_with("random_state");
}

std::vector<RunSummary> summariesOf(std::span<const ComparedRun> runs)
{
    std::vector<RunSummary> summaries(runs.size());
    std::ranges::transform(runs, summaries.begin(), &ComparedRun::run);
    return summaries;
}

std::string OptionDifference::textOf(std::size_t run) const
{
    const Json& value = values[run];
    if (value.is_string())
        return value.get<std::string>().substr(0, isHash() ? 12 : std::string::npos);
    return value.is_null()           ? ""
           : value.is_number_float() ? formatNumber(value.get<double>())
                                     : briefValue(value);
}

std::vector<OptionDifference> differingOptions(std::span<const RunSummary> runs)
{
    std::vector<OptionDifference> all{{"job", {}}};
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        all[0].values.emplace_back(runs[i].job);
        for (const auto& [key, value] : runs[i].facts->options().items()) {
            const auto [place, added] = places.try_emplace(key, all.size());
            if (added)
                all.push_back({key, std::vector<Json>(runs.size())});
            all[place->second].values[i] = value;
        }
    }
    std::erase_if(all, [](const OptionDifference& option) {
        return std::ranges::adjacent_find(option.values, std::not_equal_to<>()) ==
               option.values.end();
    });
    return all;
}

std::vector<std::vector<std::size_t>> groupedBySeed(std::span<const RunSummary> runs)
{
    std::vector<std::vector<std::size_t>> groups;
    std::vector<std::pair<std::string, std::set<std::string>>> kinds;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const auto keys = seedsAndRest(runs[i]);
        // A repeat with a seed that the group has would narrow its band, so it stands alone.
        const auto found = std::ranges::find_if(kinds, [&](const auto& kind) {
            return !keys.first.empty() && kind.first == keys.second &&
                   !kind.second.contains(keys.first);
        });
        const auto group = static_cast<std::size_t>(found - kinds.begin());
        if (group == groups.size()) {
            groups.emplace_back();
            kinds.push_back({keys.second, {}});
        }
        groups[group].push_back(i);
        kinds[group].second.insert(keys.first);
    }
    return groups;
}

std::optional<Band> bandOfGroup(const std::string& metric, std::span<const ComparedRun> runs,
                                const std::vector<std::size_t>& group)
{
    std::vector<std::pair<SharedList<double>, IndexedValues>> curves;
    for (const std::size_t run : group) {
        const auto& series = runs[run].history->series();
        if (const auto found = series.find(metric); found != series.end())
            curves.emplace_back(found->second.steps, found->second.values);
    }
    if (curves.size() == 1)
        return Band{curves[0].first, curves[0].second, curves[0].second, curves[0].second};
    return curves.empty() ? std::nullopt : std::optional(bandOf(curves));
}

std::vector<std::string> metricOrder(std::span<const ComparedRun> runs)
{
    std::set<std::string> left;
    for (const ComparedRun& each : runs) {
        for (const auto& [metric, series] : each.history->series())
            left.insert(metric);
    }
    std::vector<std::string> order;
    const auto take = [&](const std::string& metric) {
        if (left.erase(metric) > 0)
            order.push_back(metric);
    };
    for (const ComparedRun& each : runs) {
        for (const std::string& metric : each.run.type() != nullptr
                                             ? each.run.type()->mainCurves
                                             : std::vector{each.run.progress.bestMetric})
            take(metric);
    }
    for (const char* metric :
         {"loss", "train_loss", "train/learning_rate", "speed/examples_per_second",
          "validation/loss", "train/gradient_norm"})
        take(metric);
    const auto sorted = std::ssize(order);
    order.insert(order.end(), left.begin(), left.end());
    std::stable_partition(order.begin() + sorted, order.end(), hasABestValue);
    return order;
}

bool isWorthSmoothing(const std::string& metric)
{
    const std::string name = lowered(metric);
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    return !(name.starts_with("val") || name.starts_with("eval") || name.starts_with("test") ||
             name.starts_with("merges/") || name.starts_with("lr") || has("learning_rate") ||
             has("epoch"));
}

bool MetricRow::wins(std::size_t run) const
{
    if (!lowerWins || !values[run] || !std::isfinite(*values[run]))
        return false;
    const auto beats = [&](const std::optional<double>& one, const std::optional<double>& other) {
        return one && other && (*lowerWins ? *one < *other : *one > *other);
    };
    return std::ranges::none_of(values,
                                [&](const auto& other) { return beats(other, values[run]); }) &&
           std::ranges::any_of(values,
                               [&](const auto& other) { return beats(values[run], other); });
}

Message MetricRow::textOf(std::size_t run) const
{
    if (!values[run])
        return {};
    const std::string value = fieldText(*values[run]);
    return steps[run] ? msg("%1 at step %2", value, *steps[run]) : verbatim(value);
}

std::vector<MetricRow> metricRows(std::span<const ComparedRun> runs)
{
    std::vector<MetricRow> rows;
    std::map<std::string, std::size_t> places;
    const auto put = [&](const Message& name, std::size_t run, double value,
                         std::optional<bool> lowerWins, std::optional<std::int64_t> step = {}) {
        const auto [place, added] = places.try_emplace(name.english(), rows.size());
        if (added)
            rows.push_back({name, decltype(MetricRow::values)(runs.size()),
                            decltype(MetricRow::steps)(runs.size()), lowerWins});
        rows[place->second].values[run] = value;
        rows[place->second].steps[run] = step;
    };
    const auto putField = [&](const std::string& field, const Message& name,
                              std::optional<bool> lowerWins) {
        for (std::size_t i = 0; i < runs.size(); ++i) {
            if (const Json value = fieldOf(runs[i].run, field); value.is_number())
                put(name, i, value, lowerWins);
        }
    };
    for (const std::string split : {"test", "validation"}) {
        for (const char* metric : {".f1", ".macro_f1", ".accuracy"}) {
            const std::string name = split + metric;
            putField(name, verbatim(name), false);
            putField(split + ".overlap.without" + metric, msg("%1, without the overlap", name),
                     false);
        }
        putField(split + ".overlap.rows", msg("%1 rows that training has too", splitTitle(split)),
                 std::nullopt);
    }
    putField("speed", msg("examples a second"), false);
    putField("memory_mb", msg("peak memory, MB"), true);
    std::vector<std::vector<MetricSummary>> summaries;
    for (const ComparedRun& each : runs)
        summaries.push_back(metricSummaries(each.run, *each.history));
    for (const std::string& metric : metricOrder(runs)) {
        const auto lowerWins =
            hasABestValue(metric) ? std::optional(isBetterLower(metric)) : std::nullopt;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            const auto found =
                std::ranges::lower_bound(summaries[i], metric, {}, &MetricSummary::metric);
            if (found == summaries[i].end() || found->metric != metric)
                continue;
            if (lowerWins && found->best)
                put(msg("%1, best", metric), i, *found->best, lowerWins, found->bestStep);
            put(msg("%1, last", metric), i, found->last, lowerWins);
        }
    }
    return rows;
}

} // namespace lathe
