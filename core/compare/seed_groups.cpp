#include "compare/seed_groups.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "compare/run_fields.h"

#include <cmath>

namespace lathe {

std::string nameWithoutSeed(const std::string& name)
{
    std::vector<std::string> words = splitAt(name, ' ');
    std::erase_if(words, [](const std::string& word) {
        return word.find('=') != word.npos && isSeedKey(word.substr(0, word.find('=')));
    });
    return words.empty() ? name : joined(words, " ");
}

std::string spreadText(const SeedSpread& spread)
{
    if (spread.runs < 2 || !std::isfinite(spread.mean))
        return fieldText(spread.mean);
    // Both end at the mean's fourth digit.
    const int decimals =
        3 - static_cast<int>(std::floor(std::log10(spread.mean == 0 ? 1 : std::abs(spread.mean))));
    return decimals > 7 ? fieldText(spread.mean) + " ± " + formatSignificant(spread.deviation, 2)
                        : formatFixed(spread.mean, std::max(0, decimals)) + " ± " +
                              formatFixed(spread.deviation, std::max(0, decimals));
}

std::optional<SeedSpread> spreadOfGroup(const MetricRow& metric,
                                        const std::vector<std::size_t>& group)
{
    std::vector<double> values;
    for (const std::size_t run : group) {
        if (const std::optional<double>& value = metric.values[run])
            values.push_back(*value);
    }
    return values.empty() ? std::nullopt : std::optional(SeedSpread::of(values));
}

GroupedMetrics::GroupedMetrics(std::span<const RunSummary> runs,
                               const std::vector<MetricRow>& metrics)
    : groups(groupedBySeed(runs))
{
    for (const std::vector<std::size_t>& group : groups) {
        const std::string& name = runs[group.front()].labels.name;
        names.push_back(group.size() > 1
                            ? nameWithoutSeed(name) + " (n=" + std::to_string(group.size()) + ")"
                            : name);
    }
    for (const MetricRow& metric : metrics) {
        Row& row = rows.emplace_back(
            Row{{metric.name, {}, decltype(MetricRow::steps)(groups.size()), metric.lowerWins}});
        for (const std::vector<std::size_t>& group : groups) {
            const std::optional<SeedSpread> spread = spreadOfGroup(metric, group);
            row.means.values.push_back(spread ? std::optional(spread->mean) : std::nullopt);
            row.texts.push_back(!spread ? ""
                                        : spreadText(*spread) +
                                              (spread->runs < std::ssize(group)
                                                   ? " (n=" + std::to_string(spread->runs) + ")"
                                                   : ""));
        }
    }
}

} // namespace lathe
