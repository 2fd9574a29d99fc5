#include "stats/binary.h"

#include "base/numbers.h"

#include <algorithm>

namespace lathe {
namespace {

double ratioOrZero(std::int64_t part, std::int64_t whole)
{
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

} // namespace

double Confusion::precision() const
{
    return ratioOrZero(truePositives, truePositives + falsePositives);
}

double Confusion::recall() const
{
    return ratioOrZero(truePositives, truePositives + falseNegatives);
}

double Confusion::f1() const
{
    return ratioOrZero(2 * truePositives, 2 * truePositives + falsePositives + falseNegatives);
}

double Confusion::accuracy() const
{
    const std::int64_t right = truePositives + trueNegatives;
    return ratioOrZero(right, right + falsePositives + falseNegatives);
}

Confusion confusionAt(std::span<const Scored> rows, double threshold)
{
    Confusion counts;
    for (const Scored& row : rows) {
        if (row.score >= threshold)
            ++(row.label ? counts.truePositives : counts.falsePositives);
        else
            ++(row.label ? counts.falseNegatives : counts.trueNegatives);
    }
    return counts;
}

std::vector<OperatingPoint> precisionRecallCurve(std::span<const Scored> rows)
{
    std::vector<Scored> sorted(rows.begin(), rows.end());
    std::ranges::sort(sorted, std::greater<>(), &Scored::score);
    const std::int64_t matches = std::ranges::count(rows, true, &Scored::label);
    Confusion counts{.falseNegatives = matches, .trueNegatives = std::ssize(rows) - matches};
    std::vector<OperatingPoint> curve;
    for (const Scored& row : sorted) {
        ++(row.label ? counts.truePositives : counts.falsePositives);
        --(row.label ? counts.falseNegatives : counts.trueNegatives);
        if (curve.empty() || curve.back().threshold != row.score)
            curve.emplace_back();
        curve.back() = {row.score, counts};
    }
    return curve;
}

double thresholdBetween(double below, double score)
{
    const double middle = (below + score) / 2;
    const double margin = (score - below) / 4;
    for (int digits = 1; digits <= 17; ++digits) {
        const double rounded = parseNumber(formatSignificant(middle, digits)).value_or(score);
        if (rounded > below && rounded >= below + margin && rounded <= score - margin)
            return rounded;
    }
    return score;
}

double bestThreshold(std::span<const Scored> rows)
{
    const std::vector<OperatingPoint> curve = precisionRecallCurve(rows);
    const auto best = std::ranges::max_element(
        curve, {}, [](const OperatingPoint& point) { return point.confusion.f1(); });
    if (best == curve.end() || best->confusion.truePositives == 0)
        return 0.5;
    const double below = best + 1 == curve.end() ? 0 : (best + 1)->threshold;
    const double middle = (best->threshold + below) / 2;
    return middle > below ? middle : best->threshold;
}

} // namespace lathe
