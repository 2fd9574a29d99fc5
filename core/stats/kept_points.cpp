#include "stats/kept_points.h"

#include <cmath>

namespace lathe {
namespace {

constexpr std::size_t mostPointsOfAWholeBucket = 4;

/// One value, or a block of the index.
struct IndexedBlock {
    std::size_t size = 1;
    Extent extent;
};

/// The largest block that starts at `at` and has at most `room` values.
IndexedBlock blockAt(const IndexedValues& values, std::size_t at, std::size_t room)
{
    IndexedBlock block{1, Extent::of(values[at])};
    for (std::size_t level = 0; level < values.levels().size(); ++level) {
        const std::size_t size = IndexedValues::blockSize(level);
        if (size > room || (at & (size - 1)) != 0)
            break;
        block = {size, values.levels()[level][at / size]};
    }
    return block;
}

Extent extentBetween(const IndexedValues& values, std::size_t at, std::size_t end)
{
    Extent extent = Extent::of(values[at]);
    for (IndexedBlock block; at < end; at += block.size) {
        block = blockAt(values, at, end - at);
        extent.add(block.extent);
    }
    return extent;
}

/// The index of the first value whose extent has the same `field` as `whole`, which is the extent
/// from `at` to `end`.
template <typename Field>
std::size_t firstWith(const IndexedValues& values, std::size_t at, std::size_t end,
                      const Extent& whole, Field Extent::*field)
{
    for (std::size_t room = end - at; at + 1 < end;) {
        const IndexedBlock block = blockAt(values, at, std::min(room, end - at));
        if (block.extent.*field != whole.*field)
            at += block.size;
        else if (block.size == 1)
            break;
        else
            room = block.size - 1;
    }
    return at;
}

struct KeptPoints {
    const SharedList<double>& x;
    std::span<const IndexedValues> lines;
    std::vector<std::size_t> places;

    /// Cuts the points from `first` to `end` into buckets at the multiples of `width`.
    void addRange(std::size_t first, std::size_t end, double width)
    {
        for (std::size_t at = first, next = 0; at < end; at = next) {
            const double edge = (std::floor(x[at] / width) + 1) * width;
            next = std::partition_point(x.begin() + at, x.begin() + end,
                                        [&](double each) { return each < edge || each == x[at]; }) -
                   x.begin();
            addBucket(at, next);
            // A line across a gap must join the points that it really joins.
            if (at == first || x[at] - x[at - 1] > width)
                places.push_back(at);
            if (next == end || x[next] - x[next - 1] > width)
                places.push_back(next - 1);
        }
    }

    void addBucket(std::size_t at, std::size_t end)
    {
        if (end - at <= mostPointsOfAWholeBucket) {
            for (; at < end; ++at)
                places.push_back(at);
            return;
        }
        for (const IndexedValues& line : lines) {
            const Extent whole = extentBetween(line, at, end);
            for (const auto field : {&Extent::least, &Extent::most, &Extent::leastPositive}) {
                if (std::isfinite(whole.*field))
                    places.push_back(firstWith(line, at, end, whole, field));
            }
            for (const auto field : {&Extent::hasTooHigh, &Extent::hasTooLow}) {
                if (whole.*field)
                    places.push_back(firstWith(line, at, end, whole, field));
            }
        }
    }
};

} // namespace

std::vector<std::size_t> pointsToKeep(const SharedList<double>& x,
                                      std::span<const IndexedValues> lines, int columns,
                                      const std::optional<XRange>& zoom)
{
    if (x.empty())
        return {};
    const auto widthOver = [&](double span) {
        return span / columns > 0 ? std::exp2(std::floor(std::log2(span / columns))) : 1;
    };
    const double coarse = widthOver(x.back() - x.front());
    KeptPoints kept{x, lines};
    if (zoom && zoom->from < zoom->to) {
        const std::size_t first = std::ranges::lower_bound(x, zoom->from) - x.begin();
        const std::size_t end = std::ranges::upper_bound(x, zoom->to) - x.begin();
        kept.addRange(0, first, coarse);
        kept.addRange(first, end,
                      widthOver(std::min(zoom->to, x.back()) - std::max(zoom->from, x.front())));
        kept.addRange(end, x.size(), coarse);
    } else {
        kept.addRange(0, x.size(), coarse);
    }
    std::ranges::sort(kept.places);
    kept.places.erase(std::unique(kept.places.begin(), kept.places.end()), kept.places.end());
    return std::move(kept.places);
}

} // namespace lathe
