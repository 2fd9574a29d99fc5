#include "stats/curves.h"

#include <bit>
#include <cmath>

namespace lathe {
namespace {

class Thinning {
public:
    Thinning(const SharedList<double>& x, const XMapping& mapping, const IndexedValues& y,
             const Viewport& view)
        : m_x(x), m_mapping(mapping), m_y(y), m_view(view),
          m_perUnit(view.columns / (view.to - view.from))
    {
    }

    std::vector<Bucket> run()
    {
        const auto before = [&](double edge, bool orAt) -> std::size_t {
            return std::partition_point(
                       m_x.begin(), m_x.end(),
                       [&](double x) { return mapped(x) < edge || (orAt && mapped(x) == edge); }) -
                   m_x.begin();
        };
        const std::size_t first = before(m_view.from, false);
        const std::size_t end = before(m_view.to, true);
        m_buckets.reserve(std::min<std::size_t>(end - first, m_view.columns) + 3);
        if (first > 0)
            m_buckets.push_back({xAt(first - 1), Extent::of(m_y[first - 1])});
        for (std::size_t at = first; at < end;)
            at += takeFrom(at, end);
        if (end < m_x.size())
            m_buckets.push_back({xAt(end), Extent::of(m_y[end])});
        return std::move(m_buckets);
    }

private:
    double mapped(double x) const { return m_mapping ? m_mapping(x) : x; }
    double xAt(std::size_t index) const { return mapped(m_x[index]); }

    /// Adds to the buckets the largest block that starts at `at` and is at most a pixel wide, else
    /// one point. Returns how many points it took.
    std::size_t takeFrom(std::size_t at, std::size_t end)
    {
        const double x = xAt(at);
        const auto fits = [&](std::size_t level) {
            const std::size_t size = IndexedValues::blockSize(level);
            return level < m_y.levels().size() && (at & (size - 1)) == 0 && at + size <= end &&
                   (xAt(std::min(at + size, end - 1)) - x) * m_perUnit <= 1;
        };
        // Start from the previous block's level: it mostly fits, and each try is a cache miss.
        while (fits(m_levels))
            ++m_levels;
        while (m_levels > 0 && !fits(m_levels - 1))
            --m_levels;
        const std::size_t taken = m_levels == 0 ? 1 : IndexedValues::blockSize(m_levels - 1);
        const Extent extent = m_levels == 0
                                  ? Extent::of(m_y[at])
                                  : m_y.levels()[m_levels - 1][at >> std::countr_zero(taken)];
        if (at + 8 * taken < end)
            __builtin_prefetch(&m_x[at + 8 * taken]);
        const auto column = static_cast<std::int64_t>((x - m_view.from) * m_perUnit);
        if (std::exchange(m_column, column) == column)
            m_buckets.back().extent.add(extent);
        else
            m_buckets.push_back({x, extent});
        return taken;
    }

    const SharedList<double>& m_x;
    const XMapping& m_mapping;
    const IndexedValues& m_y;
    Viewport m_view;
    double m_perUnit;
    std::int64_t m_column = -1;
    std::size_t m_levels = 0; ///< how many levels fitted at the previous block
    std::vector<Bucket> m_buckets;
};

} // namespace

std::size_t Smoother::workFor(const IndexedValues& values, double weight) const
{
    return values.size() - (weight == m_weight && values.extends(m_source) ? m_source.size() : 0);
}

void Smoother::update(const IndexedValues& values, double weight)
{
    if (workFor(values, weight) == values.size())
        *this = {};
    m_source = values;
    m_weight = weight;
    for (const double value : std::span(values).subspan(m_smoothed.size())) {
        if (std::isfinite(value)) {
            m_mean = weight * m_mean + (1 - weight) * value;
            m_bias = m_bias < 1e-20 ? 0 : m_bias * weight; // subnormal numbers are slow
        }
        m_smoothed.push_back(std::isfinite(value) ? m_mean / (1 - m_bias) : value);
    }
}

std::vector<Bucket> thinned(const SharedList<double>& x, const XMapping& mapping,
                            const IndexedValues& y, const Viewport& view)
{
    return Thinning(x, mapping, y, view).run();
}

Band bandOf(const std::vector<std::pair<SharedList<double>, IndexedValues>>& curves)
{
    Band band;
    std::vector<std::size_t> next(curves.size());
    while (true) {
        double x = HUGE_VAL;
        for (std::size_t i = 0; i < curves.size(); ++i)
            x = next[i] < curves[i].first.size() ? std::min(x, curves[i].first[next[i]]) : x;
        if (x == HUGE_VAL)
            return band;
        Extent range = Extent::of(std::nan(""));
        double sum = 0;
        double count = 0;
        for (std::size_t i = 0; i < curves.size(); ++i) {
            const auto& [xs, ys] = curves[i];
            const std::size_t at = next[i];
            if (at == xs.size() || (at == 0 && xs[0] > x))
                continue;
            const bool exact = xs[at] == x;
            const double y =
                exact ? ys[at]
                      : std::lerp(ys[at - 1], ys[at], (x - xs[at - 1]) / (xs[at] - xs[at - 1]));
            next[i] += exact ? 1 : 0;
            range.add(Extent::of(y));
            sum += y;
            ++count;
        }
        band.x.push_back(x);
        band.mean.push_back(sum / count);
        band.least.push_back(range.least);
        band.most.push_back(range.most);
    }
}

} // namespace lathe
