#include "workspace/api/curve_questions.h"

#include "base/hash.h"
#include "compare/comparison.h"

#include <bit>
#include <cmath>

namespace lathe {
namespace {

bool isUsableX(double x)
{
    return std::abs(x) <= 0x1p62;
}

std::size_t rowsOfTable(const PointTable& table)
{
    return table.empty() ? 0 : table.front().size();
}

TableSplice spliceBetween(const PointTable& had, const PointTable& now)
{
    const auto isSameRow = [&](std::size_t before, std::size_t after) {
        return std::ranges::equal(had, now, [&](const auto& one, const auto& other) {
            return std::bit_cast<std::uint64_t>(one[before]) ==
                   std::bit_cast<std::uint64_t>(other[after]);
        });
    };
    const std::size_t common = std::min(rowsOfTable(had), rowsOfTable(now));
    std::size_t first = 0;
    while (first < common && isSameRow(first, first))
        ++first;
    std::size_t last = 0;
    while (first + last < common &&
           isSameRow(rowsOfTable(had) - 1 - last, rowsOfTable(now) - 1 - last))
        ++last;
    TableSplice splice{first, last};
    for (const std::vector<double>& column : now)
        splice.middle.emplace_back(column.data() + first, column.data() + column.size() - last);
    return splice;
}

PointTable splicedTable(const PointTable& had, const TableSplice& splice)
{
    const auto& [first, last, middle] = splice;
    const bool keeps = first > 0 || last > 0;
    WireReader::require(first <= rowsOfTable(had) && last <= rowsOfTable(had) - first &&
                        (!keeps || middle.size() == had.size()) &&
                        (middle.empty() || middle.size() == 2 || middle.size() == 4));
    PointTable table = middle;
    for (std::size_t i = 0; i < table.size(); ++i) {
        WireReader::require(middle[i].size() == rowsOfTable(middle));
        if (!keeps)
            continue;
        const std::span<const double> front = std::span(had[i]).first(first);
        const std::span<const double> back = std::span(had[i]).last(last);
        table[i].insert(table[i].begin(), front.begin(), front.end());
        table[i].insert(table[i].end(), back.begin(), back.end());
    }
    WireReader::require(table.empty() || (std::ranges::all_of(table[0], isUsableX) &&
                                          std::ranges::is_sorted(table[0])));
    return table;
}

} // namespace

std::uint64_t shortHashOf(std::string_view bytes)
{
    std::uint64_t hash = 0;
    std::memcpy(&hash, digestOf(bytes).data(), sizeof hash);
    return hash;
}

CurveView CurveView::usual(const std::string& run, const std::string& metric)
{
    return {{run}, metric, false, isWorthSmoothing(metric) ? usualSmoothing : 0};
}

CurveChange CurveChange::between(const ThinnedCurve& had, const ThinnedCurve& now)
{
    return {spliceBetween(had.raw, now.raw), spliceBetween(had.smoothed, now.smoothed),
            now.markedTimes};
}

ThinnedCurve CurveChange::appliedTo(const ThinnedCurve& had) const
{
    WireReader::require(std::ranges::all_of(markedTimes, isUsableX));
    return {splicedTable(had.raw, raw), splicedTable(had.smoothed, smoothed), markedTimes};
}

} // namespace lathe
