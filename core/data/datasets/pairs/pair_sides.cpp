#include "data/datasets/pairs/pair_sides.h"

#include "base/error.h"
#include "base/strings.h"
#include "data/datasets/pairs/pair_detection.h"
#include "data/tables/cells/cells.h"

#include <algorithm>

namespace lathe {
namespace {

std::vector<Partners> sideBySide(const SampledColumns& left, const SampledColumns& right)
{
    if (left.size() != right.size())
        throw InputError(msg("data.left and data.right must name as many columns as each other, "
                             "but they name %1 and %2.",
                             left.size(), right.size()),
                         left.size() < right.size() ? "data.left" : "data.right");
    std::vector<Partners> partners(left.size());
    for (std::size_t i = 0; i < left.size(); ++i)
        partners[i] = {left[i], right[i]};
    return partners;
}

/// For each of `own`, the column that its name goes with, or null.
SampledColumns namedPartners(const SampledColumns& own, const Pairing& pairing)
{
    std::map<const SampledColumn*, const SampledColumn*> partnerOf;
    for (const Partners& each : pairing.all()) {
        partnerOf[each.left] = each.right;
        partnerOf[each.right] = each.left;
    }
    SampledColumns found(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
        const SampledColumn* partner = partnerOf[own[i]];
        found[i] = std::ranges::count(own, partner) == 0 ? partner : nullptr;
    }
    return found;
}

/// Finds the partners of the columns `own`, when the job names only one side.
SampledColumns otherSide(const SampledColumns& own, bool isLeft, const RecordColumns& offer)
{
    SampledColumns found = namedPartners(own, offer.pairing);
    SampledColumns open;
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (found[i] == nullptr)
            open.push_back(own[i]);
    }
    if (open.empty())
        return found;
    SampledColumns spare = isLeft ? offer.pairing.spareRight : offer.pairing.spareLeft;
    std::erase_if(spare, [&](const auto* each) { return std::ranges::count(own, each) > 0; });
    const auto isAlike = [&](const SampledColumn* each) { return each->kind == open[0]->kind; };
    if (open.size() == 1) {
        std::stable_partition(spare.begin(), spare.end(), isAlike);
        // With two tables, the only spare column need not be the same field, so the user is asked
        // for data.right. Once data.right is given, data.left is inferred without asking.
        const bool isOnly = spare.size() == 1 || std::ranges::count_if(spare, isAlike) == 1;
        if (isOnly && (offer.isOneFile() || (!isLeft && spare.size() == 1)))
            return waysToFill(found, spare).front();
    }
    std::vector<std::string> choices;
    for (const SampledColumns& filled : waysToFill(found, spare))
        offerChoice(choices, choiceOfColumns(filled));
    const std::string key = isLeft ? "data.right" : "data.left";
    throw InputError(msg("Cannot tell which column of %1 goes with %2. Set %3.",
                         (isLeft ? offer.right : offer.left).table.path(), titlesOf(open), key),
                     key, choices);
}

/// The columns of the training file, if this file has them all.
std::vector<Partners> trainedColumns(const PairColumns& trained, const RecordColumns& offer)
{
    const auto find = [](const std::vector<ColumnRef>& wanted, const RecordColumns::Source& in) {
        SampledColumns found;
        for (const ColumnRef& reference : wanted) {
            const auto* name = std::get_if<std::string>(&reference);
            const auto column = std::ranges::find_if(in.columns, [&](const SampledColumn& each) {
                return name != nullptr ? looseKey(each.name) == looseKey(*name)
                                       : !in.table.layout().header && each.ref == reference;
            });
            if (column == in.columns.end() || (name != nullptr && column->ref.index() != 0))
                return SampledColumns();
            found.push_back(&*column);
        }
        return found;
    };
    const SampledColumns left = find(trained.left, offer.left);
    const SampledColumns right = find(trained.right, offer.right);
    if (left.empty() || left.size() != right.size() ||
        std::ranges::find_first_of(left, right) != left.end())
        return {};
    // Without a header, trust the trained positions only if the file has no other candidate
    // columns, and both sides hold the same kinds of cell.
    if (!offer.left.table.layout().header) {
        SampledColumns both = left;
        both.insert(both.end(), right.begin(), right.end());
        if (!std::ranges::is_permutation(both, offer.pairing.spareLeft) ||
            !std::ranges::equal(left, right, {}, &SampledColumn::kind, &SampledColumn::kind))
            return {};
    }
    return sideBySide(left, right);
}

/// The columns named after the model's fields. Empty unless every field has a pair of them.
std::vector<Partners> trainedFields(const PairColumns& trained, const Pairing& pairing)
{
    const std::vector<Partners> all = pairing.all();
    std::vector<Partners> found;
    for (const std::string& field : trained.fields) {
        const auto match = std::ranges::find(all, looseKey(field),
                                             [](const auto& each) { return looseKey(each.field); });
        if (match == all.end())
            return {};
        found.push_back(*match);
    }
    return found;
}

} // namespace

SampledColumns RecordColumns::Source::find(const std::vector<ColumnRef>& wanted,
                                           const std::string& key) const
{
    SampledColumns found(wanted.size());
    std::ranges::transform(wanted, found.begin(), [&](const ColumnRef& column) {
        return &columns[blaming(key, [&] { return table.column(column); })];
    });
    return found;
}

std::vector<Partners> chooseSides(const PairColumns& given, const RecordColumns& offer,
                                  const SampledColumn* label, const PairColumns* trained,
                                  ColumnRemarks& remarks)
{
    if (!given.left.empty() || !given.right.empty()) {
        const SampledColumns left = offer.left.find(given.left, "data.left");
        const SampledColumns right = offer.right.find(given.right, "data.right");
        return sideBySide(left.empty() ? otherSide(right, false, offer) : left,
                          right.empty() ? otherSide(left, true, offer) : right);
    }
    if (trained != nullptr && given.fields.empty()) {
        if (auto found = trainedColumns(*trained, offer); !found.empty()) {
            for (std::size_t i = 0; i < std::min(found.size(), trained->fields.size()); ++i)
                found[i].field = trained->fields[i];
            return found;
        }
        if (auto found = trainedFields(*trained, offer.pairing); !found.empty())
            return found;
    }
    return detectSides(offer, label, remarks);
}

} // namespace lathe
