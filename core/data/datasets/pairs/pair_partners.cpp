#include "data/datasets/pairs/pair_partners.h"

#include "data/datasets/pairs/pair_names.h"
#include "data/datasets/pairs/record_text.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

using TakenColumns = std::set<const SampledColumn*>;

/// Pairs the columns that are not taken yet and have the same field, and takes them. A field of ""
/// pairs with none.
template <typename LeftField, typename RightField>
std::vector<Partners> pairByField(const SampledColumns& left, const SampledColumns& right,
                                  LeftField leftField, RightField rightField, TakenColumns& taken)
{
    std::multimap<std::string, const SampledColumn*> offered;
    for (const SampledColumn* column : right) {
        if (!taken.contains(column))
            offered.emplace(looseKey(rightField(*column)), column);
    }
    std::vector<Partners> found;
    for (const SampledColumn* column : left) {
        const std::string field = leftField(*column);
        const auto [match, end] = offered.equal_range(looseKey(field));
        if (field.empty() || taken.contains(column) || match == end)
            continue;
        found.push_back({column, match->second, field});
        taken.insert({column, match->second});
        offered.erase(match);
    }
    return found;
}

std::vector<Partners> pairByConvention(const SampledColumns& columns, std::size_t convention,
                                       TakenColumns& taken)
{
    const auto fieldOn = [convention](SidedName::Side side) {
        return [convention, side](const SampledColumn& column) {
            const SidedName name = parseSidedName(column.name, convention);
            return name.side == side ? name.field : "";
        };
    };
    return pairByField(columns, columns, fieldOn(SidedName::Side::Left),
                       fieldOn(SidedName::Side::Right), taken);
}

SampledColumns spareColumns(SampledColumns columns, const TakenColumns& taken)
{
    std::erase_if(columns, [&](const SampledColumn* column) {
        return taken.contains(column) || column->isKey() ||
               column->kind == SampledColumn::Kind::Flags;
    });
    return columns;
}

} // namespace

bool Partners::areKeys() const
{
    return left->isKey() || right->isKey() ||
           (keyHintOf(left->name) == KeyHint::None && left->countsRows() && right->countsRows());
}

std::vector<Partners> Pairing::all() const
{
    std::vector<Partners> both = partners;
    both.insert(both.end(), doubtful.begin(), doubtful.end());
    return both;
}

Pairing pairWithinFile(const SampledColumns& columns)
{
    std::array<std::size_t, sideConventions> counts{};
    for (std::size_t i = 0; i < sideConventions; ++i) {
        TakenColumns none;
        counts[i] = withoutKeys(pairByConvention(columns, i, none)).size();
    }
    auto best = static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin());
    // x_1, y_1, x_2 and y_2 are two points, so on a tie 1 and 2 mark the sides, not x and y.
    if (best == sideConventions - 2 && counts[best] > 1 && counts[best] == counts.back())
        ++best;
    TakenColumns taken;
    Pairing pairing{pairByConvention(columns, best, taken)};
    for (std::size_t i = 0; i < sideConventions; ++i) {
        for (Partners& other : pairByConvention(columns, i, taken))
            (other.areKeys() ? pairing.partners : pairing.doubtful).push_back(std::move(other));
    }
    pairing.spareLeft = pairing.spareRight = spareColumns(columns, taken);
    return pairing;
}

Pairing pairAcrossTables(const SampledColumns& left, const SampledColumns& right)
{
    const auto hasName = [](const SampledColumn* column) { return !column->name.empty(); };
    const auto whole = [](const SampledColumn& column) { return columnKey(column.name); };
    const auto unsided = [](const SampledColumn& column) {
        return parseSidedName(column.name).field;
    };
    TakenColumns taken;
    Pairing pairing{pairByField(left, right, whole, whole, taken)};
    std::ranges::move(pairByField(left, right, unsided, unsided, taken),
                      std::back_inserter(pairing.partners));
    std::ranges::sort(pairing.partners, {}, &Partners::left);
    if (left.size() == right.size() && std::ranges::none_of(left, hasName) &&
        std::ranges::none_of(right, hasName)) {
        const auto isIndex = [](const SampledColumn* column) { return column->isIndex; };
        SampledColumns lefts = left;
        SampledColumns rights = right;
        std::erase_if(lefts, isIndex);
        std::erase_if(rights, isIndex);
        for (std::size_t i = 0; i < std::min(lefts.size(), rights.size()); ++i)
            pairing.partners.push_back({lefts[i], rights[i], std::to_string(i + 1)});
        return pairing;
    }
    pairing.spareLeft = spareColumns(left, taken);
    pairing.spareRight = spareColumns(right, taken);
    return pairing;
}

SampledColumns leftsOf(const std::vector<Partners>& partners)
{
    SampledColumns columns(partners.size());
    std::ranges::transform(partners, columns.begin(), &Partners::left);
    return columns;
}

SampledColumns rightsOf(const std::vector<Partners>& partners)
{
    SampledColumns columns(partners.size());
    std::ranges::transform(partners, columns.begin(), &Partners::right);
    return columns;
}

std::vector<Partners> withoutKeys(std::vector<Partners> partners)
{
    std::erase_if(partners, [](const Partners& each) { return each.areKeys(); });
    return partners;
}

} // namespace lathe
