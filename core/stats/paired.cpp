#include "stats/paired.h"

#include "base/random.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

namespace lathe {
namespace {

/// With fewer rows that differ, even a sign test on which all agree could not reach 5%.
constexpr std::int64_t leastDifferingRows = 6;

/// One model's metric over rows given as distinct `kinds` and how often each occurs in `counts`.
double metricOfRows(const std::vector<PairedRow>& kinds, const std::vector<std::int64_t>& counts,
                    std::int32_t PairedRow::*model, PairedMetric metric, std::size_t classes)
{
    ClassTotals totals(classes);
    for (std::size_t i = 0; i < kinds.size(); ++i)
        totals.add(kinds[i].label, kinds[i].*model, static_cast<double>(counts[i]));
    return totals.metric(metric);
}

double mcNemarP(std::int64_t fixed, std::int64_t broken)
{
    const auto differing = static_cast<double>(fixed + broken);
    double logChance = -differing * std::log(2);
    double tail = 0;
    for (std::int64_t count = 0; count <= std::min(fixed, broken); ++count) {
        tail += std::exp(logChance);
        logChance +=
            std::log((differing - static_cast<double>(count)) / static_cast<double>(count + 1));
    }
    return std::min(1.0, 2 * tail);
}

double percentile(const std::vector<double>& sorted, double fraction)
{
    const double place = fraction * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[below + 1], place - static_cast<double>(below));
}

} // namespace

double ClassTotals::metric(PairedMetric which) const
{
    const auto f1 = [&](std::size_t each) {
        return m_right[each] > 0 ? 2 * m_right[each] / (m_labelled[each] + m_predicted[each]) : 0;
    };
    if (which == PairedMetric::F1)
        return f1(1);
    if (which == PairedMetric::Accuracy)
        return std::reduce(m_right.begin(), m_right.end()) /
               std::reduce(m_labelled.begin(), m_labelled.end());
    double sum = 0;
    for (std::size_t each = 0; each < m_right.size(); ++each)
        sum += f1(each);
    return sum / static_cast<double>(std::ssize(m_labelled) - std::ranges::count(m_labelled, 0));
}

PairedTest::Verdict PairedTest::verdict() const
{
    if (fixed + broken < leastDifferingRows || (lower <= 0 && upper >= 0))
        return Verdict::CannotTell;
    return lower > 0 ? Verdict::Better : Verdict::Worse;
}

PairedTest pairedTest(std::span<const PairedRow> rows, PairedMetric metric, std::int64_t seed,
                      const Progress& progress)
{
    PairedTest test{.resamples = rows.size() > 20'000 ? 2000 : 10'000};
    std::map<std::tuple<int, int, int>, std::uint32_t> places;
    std::vector<PairedRow> kinds;
    std::vector<std::uint32_t> kindOf;
    std::size_t classes = 2;
    for (const PairedRow& row : rows) {
        const auto [place, added] =
            places.try_emplace({row.label, row.first, row.second}, kinds.size());
        if (added)
            kinds.push_back(row);
        kindOf.push_back(place->second);
        classes = std::max<std::size_t>(classes, std::max({row.label, row.first, row.second}) + 1);
        test.fixed += row.first != row.label && row.second == row.label ? 1 : 0;
        test.broken += row.first == row.label && row.second != row.label ? 1 : 0;
    }
    test.mcNemar = mcNemarP(test.fixed, test.broken);

    std::vector<std::int64_t> counts(kinds.size());
    const auto scoreOf = [&](std::int32_t PairedRow::*model) {
        return metricOfRows(kinds, counts, model, metric, classes);
    };
    for (const std::uint32_t kind : kindOf)
        ++counts[kind];
    test.first = scoreOf(&PairedRow::first);
    test.second = scoreOf(&PairedRow::second);

    Random random{seed};
    std::vector<double> differences(test.resamples);
    for (std::int64_t resample = 0; resample < test.resamples; ++resample) {
        progress.report({msg("Resampling the rows"), resample, test.resamples});
        std::ranges::fill(counts, 0);
        for (std::size_t drawn = 0; drawn < rows.size(); ++drawn)
            ++counts[kindOf[((random.next() >> 32) * rows.size()) >> 32]];
        differences[resample] = scoreOf(&PairedRow::second) - scoreOf(&PairedRow::first);
    }
    std::ranges::sort(differences);
    test.lower = percentile(differences, 0.025);
    test.upper = percentile(differences, 0.975);
    return test;
}

} // namespace lathe
