#include "compare/importance.h"

#include <cmath>

namespace lathe {
namespace {

constexpr std::size_t fewestRunsForImportance = 4;
constexpr std::size_t valueRanges = 3;

/// By run: its rank among those that have the metric, from the best, less the mean rank. Ties share
/// their mean, and a value that is not finite is the worst.
std::map<std::size_t, double> centredRanks(const MetricRow& metric)
{
    std::map<std::size_t, double> ranks;
    std::vector<double> costs;
    for (std::size_t run = 0; run < metric.values.size(); ++run) {
        if (const std::optional<double>& value = metric.values[run])
            costs.push_back(ranks[run] = !std::isfinite(*value)             ? HUGE_VAL
                                         : metric.lowerWins.value_or(false) ? *value
                                                                            : -*value);
    }
    std::ranges::sort(costs);
    for (auto& [run, rank] : ranks) {
        const auto [first, last] = std::equal_range(costs.begin(), costs.end(), rank);
        rank = static_cast<double>((first - costs.begin()) - (costs.end() - last)) / 2;
    }
    return ranks;
}

/// The runs by the option's value, or by a range of its values.
std::map<std::string, std::vector<std::size_t>> runsByValue(const OptionDifference& option,
                                                            std::vector<std::size_t> runs)
{
    std::map<std::string, std::vector<std::size_t>> groups;
    for (const std::size_t run : runs)
        groups[option.textOf(run)].push_back(run);
    if (2 * groups.size() <= runs.size())
        return groups;
    groups.clear();
    if (!std::ranges::all_of(runs, [&](std::size_t run) { return option.values[run].is_number(); }))
        return groups;
    const auto numberOf = [&](std::size_t run) { return option.values[run].get<double>(); };
    std::ranges::sort(runs, {}, numberOf);
    const std::size_t size =
        std::max<std::size_t>(2, (runs.size() + valueRanges - 1) / valueRanges);
    for (auto from = runs.begin(); from != runs.end();) {
        const auto last =
            from + std::min<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(size), runs.end() - from) -
            1;
        const auto to = std::ranges::upper_bound(runs, numberOf(*last), {}, numberOf);
        const std::string lowest = option.textOf(*from);
        const std::string highest = option.textOf(*last);
        groups[lowest == highest ? lowest : std::string(lowest).append(" – ").append(highest)]
            .assign(from, to);
        from = to;
    }
    return groups;
}

} // namespace

std::vector<OptionImportance> optionImportance(const std::vector<OptionDifference>& options,
                                               const MetricRow& metric)
{
    const std::map<std::size_t, double> ranks = centredRanks(metric);
    std::vector<std::size_t> runs;
    double total = 0;
    for (const auto& [run, rank] : ranks) {
        runs.push_back(run);
        total += rank * rank;
    }
    std::vector<OptionImportance> found;
    for (const OptionDifference& option : options) {
        const auto groups = runsByValue(option, runs);
        if (runs.size() < fewestRunsForImportance || option.isHash() || groups.size() < 2)
            continue;
        OptionImportance& importance = found.emplace_back(OptionImportance{option.key});
        double between = 0;
        double bestMean = HUGE_VAL;
        for (const auto& [value, members] : groups) {
            double sum = 0;
            for (const std::size_t run : members)
                sum += ranks.at(run);
            const double mean = sum / static_cast<double>(members.size());
            between += sum * mean;
            if (total > 0 && mean < bestMean)
                std::tie(bestMean, importance.best) = std::pair(mean, value);
        }
        const auto count = static_cast<double>(runs.size());
        const auto levels = static_cast<double>(groups.size());
        const double statistic = total > 0 ? (count - 1) * between / total : 0;
        importance.share = std::max(0.0, (statistic - levels + 1) / (count - levels));
    }
    std::ranges::stable_sort(found, std::greater<>(), &OptionImportance::share);
    return found;
}

std::size_t mainMetricRow(const std::vector<MetricRow>& rows, std::span<const RunSummary> runs)
{
    for (const RunSummary& run : runs) {
        const auto row =
            std::ranges::find(rows, msg("%1, best", run.progress.bestMetric), &MetricRow::name);
        if (row != rows.end())
            return static_cast<std::size_t>(row - rows.begin());
    }
    return 0;
}

} // namespace lathe
