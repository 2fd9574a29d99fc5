#include "data/datasets/pairs/pair_detection.h"

#include "base/error.h"
#include "base/strings.h"
#include "data/datasets/pairs/pair_names.h"
#include "data/datasets/pairs/record_text.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

using CellKind = SampledColumn::Kind;

bool holdsText(const SampledColumn* column)
{
    return column->kind == CellKind::Text;
}

bool holdsNumbers(const SampledColumn* column)
{
    return column->kind == CellKind::Numbers;
}

/// Whether two columns without a partner are alike enough to be partners under other names.
bool couldHideAPair(SampledColumns spare)
{
    std::erase_if(spare, [](const SampledColumn* column) { return column->isConstant(); });
    const auto numbers = std::ranges::count_if(spare, holdsNumbers);
    return numbers >= 2 || std::ssize(spare) - numbers >= 2;
}

/// The two text columns of a file whose column names form no pair. Empty if another reading is
/// possible.
SampledColumns onlyTwoTexts(const SampledColumns& spare)
{
    SampledColumns texts;
    std::ranges::copy_if(spare, std::back_inserter(texts), holdsText);
    if (spare.size() == 2) {
        const bool hasNames = !spare[0]->name.empty();
        if (std::ranges::any_of(spare, holdsNumbers)) // numbers are usually ids
            return std::ranges::all_of(
                       spare,
                       [](const auto* each) { return keyHintOf(each->name) == KeyHint::Evidence; })
                       ? spare
                       : SampledColumns();
        return hasNames || texts.size() != 1 ? spare : SampledColumns();
    }
    if (spare.size() != 3 || texts.size() != 2)
        return {};
    const SampledColumn* other = *std::ranges::find_if_not(spare, holdsText);
    const bool isIdOrScore = holdsNumbers(other) ? keyHintOf(other->name) != KeyHint::Evidence
                                                 : other == spare[0] && other->name.empty();
    return isIdOrScore ? texts : SampledColumns();
}

InputError whichColumnsAreLeft(const RecordColumns& offer, const std::vector<Partners>& sure)
{
    const SampledColumns named = leftsOf(withoutKeys(offer.pairing.all()));
    const SampledColumns& spare = offer.pairing.spareLeft;
    std::vector<std::string> choices;
    const auto offerWith = [&](SampledColumns columns, const SampledColumns& more) {
        columns.insert(columns.end(), more.begin(), more.end());
        std::ranges::sort(columns); // into the file's order
        offerChoice(choices, choiceOfColumns(columns));
    };
    // With an odd number of columns, the first is most often an id.
    const std::span even = std::span(spare).subspan(spare.size() % 2);
    SampledColumns half;
    SampledColumns alternate;
    for (std::size_t i = 0; i < even.size() / 2; ++i) {
        half.push_back(even[i]);
        alternate.push_back(even[2 * i]);
    }
    offerWith(named, half);
    offerWith(named, alternate);
    offerWith(leftsOf(sure), {});
    for (std::size_t i = 0; i + 1 < spare.size(); ++i)
        offerWith({}, {spare[i]});

    const TableReader& table = offer.left.table;
    const std::string columns = inQuotes(joined(table.layout().columns, ", "));
    if (named.empty() && spare.size() == 2 && std::ranges::all_of(spare, holdsNumbers))
        return InputError(
            msg("%1 holds numbers, not text. If they are ids, name the tables that they point into "
                "as data.left_table and data.right_table. To compare the numbers, set data.left.",
                table.path()),
            "data.left", choices);
    return InputError(msg("Cannot tell which columns of %1 are the two sides (read as %2: %3). Set "
                          "data.left and data.right.",
                          table.path(), table.layout().describe(), columns),
                      "data.left", choices);
}

std::vector<Partners> detectInOneFile(const RecordColumns& offer)
{
    const Pairing& pairing = offer.pairing;
    std::vector<Partners> sure = withoutKeys(pairing.partners);
    if (!sure.empty()) {
        if (!pairing.doubtful.empty() || couldHideAPair(pairing.spareLeft))
            throw whichColumnsAreLeft(offer, sure);
        return sure;
    }
    if (const SampledColumns two = onlyTwoTexts(pairing.spareLeft); !two.empty())
        return {{two[0], two[1]}};
    const auto keys = std::ranges::count_if(offer.left.columns, [](const SampledColumn& column) {
        return column.isKey() && !column.isIndex;
    });
    if (pairing.spareLeft.size() < 2 && keys >= 2)
        throw InputError(msg("%1 holds ids, not text. Name the tables that they point into as "
                             "data.left_table and data.right_table.",
                             offer.left.table.path()),
                         "data.left_table");
    throw whichColumnsAreLeft(offer, sure);
}

std::vector<Partners> detectInTwoTables(const RecordColumns& offer)
{
    const Pairing& pairing = offer.pairing;
    std::vector<Partners> sure = withoutKeys(pairing.partners);
    if (!sure.empty() && (pairing.spareLeft.empty() || pairing.spareRight.empty()))
        return sure;
    std::vector<Partners> places = sure;
    for (std::size_t i = 0; i < std::min(pairing.spareLeft.size(), pairing.spareRight.size()); ++i)
        places.push_back({pairing.spareLeft[i]});
    std::ranges::sort(places, {}, &Partners::left);
    if (places.empty())
        throw InputError(msg("%1 and %2 have no columns to compare besides their ids. Set "
                             "data.left and data.right.",
                             offer.left.table.path(), offer.right.table.path()),
                         "data.left");
    std::vector<std::string> choices;
    for (const SampledColumns& filled : waysToFill(rightsOf(places), pairing.spareRight))
        offerChoice(choices, choiceOfColumns(filled));
    offerChoice(choices, choiceOfColumns(rightsOf(sure)));
    throw InputError(
        msg("Cannot tell whether %1 of %2 and %3 of %4 are the same fields. Set data.right.",
            titlesOf(pairing.spareLeft), offer.left.table.path(), titlesOf(pairing.spareRight),
            offer.right.table.path()),
        "data.right", choices);
}

/// Whether the columns could be cluster ids under an unusual name: they are equal exactly when the
/// label is 1, and hold whole numbers or are called something like "group".
bool couldBeClusterIds(const Partners& partners, const SampledColumn& label)
{
    const KeyHint hint = keyHintOf(partners.left->name);
    const std::string first = joined(wordsOfColumn(partners.left->name), " ");
    if (!(hint == KeyHint::None && holdsNumbers(partners.left)) && first != "entity" &&
        first != "group")
        return false;
    std::array<std::size_t, 2> rows{};
    std::set<std::string_view> values;
    for (std::size_t i = 0; i < label.cells.size(); ++i) {
        const std::string_view cell = partners.left->cells[i];
        const bool equal = cell == partners.right->cells[i];
        if (cell.empty() || partners.right->cells[i].empty())
            continue;
        if (parseFlag(label.cells[i]) != equal)
            return false;
        ++rows[equal ? 1 : 0];
        values.insert(cell);
    }
    return std::min(rows[0], rows[1]) >= 5 && values.size() >= 10;
}

void askAboutClusterIds(const std::vector<Partners>& chosen, const RecordColumns& offer,
                        const SampledColumn& label)
{
    SampledColumns suspects;
    SampledColumns others;
    for (const Partners& each : chosen)
        (couldBeClusterIds(each, label) ? suspects : others).push_back(each.left);
    if (!suspects.empty() && !others.empty())
        throw InputError(
            msg("In %1, %2 is the same on both sides exactly when the label is 1. If it is a "
                "cluster id, which new pairs will not have, leave it out of data.left.",
                offer.left.table.path(), titlesOf(suspects)),
            "data.left", {choiceOfColumns(others), choiceOfColumns(leftsOf(chosen))});
}

void remarkOnUnused(const std::vector<Partners>& chosen, const RecordColumns& offer,
                    ColumnRemarks& remarks)
{
    const auto fileOf = [](const RecordColumns::Source& source) {
        return source.table.path().filename().string();
    };
    for (const Partners& each : offer.pairing.partners) {
        if (each.areKeys() && !each.left->isIndex)
            (keyHintOf(each.left->name) == KeyHint::Key ? remarks.notes : remarks.warnings)
                .push_back(msg("The column %1 of %2 looks like an id, so the records leave it and "
                               "its partner out.",
                               each.left->title(), fileOf(offer.left)));
    }
    const auto remark = [&](const SampledColumns& spare, const RecordColumns::Source& source) {
        for (const SampledColumn* column : spare) {
            if (column == chosen[0].left || column == chosen[0].right)
                continue;
            const bool isSided = parseSidedName(column->name).side != SidedName::Side::None;
            (isSided ? remarks.warnings : remarks.notes)
                .push_back(
                    msg("The column %1 of %2 is not used, because the other side has none like it.",
                        column->title(), fileOf(source)));
        }
    };
    remark(offer.pairing.spareLeft, offer.left);
    if (!offer.isOneFile())
        remark(offer.pairing.spareRight, offer.right);
}

} // namespace

std::vector<Partners> detectSides(const RecordColumns& offer, const SampledColumn* label,
                                  ColumnRemarks& remarks)
{
    std::vector<Partners> chosen =
        offer.isOneFile() ? detectInOneFile(offer) : detectInTwoTables(offer);
    if (label != nullptr)
        askAboutClusterIds(chosen, offer, *label);
    remarkOnUnused(chosen, offer, remarks);
    return chosen;
}

std::vector<SampledColumns> waysToFill(const SampledColumns& columns, const SampledColumns& spare)
{
    constexpr std::size_t most = 6;
    const auto open = static_cast<std::size_t>(std::ranges::count(columns, nullptr));
    std::vector<SampledColumns> all;
    const auto add = [&](const SampledColumns& filling) {
        auto next = filling.begin();
        for (const SampledColumn*& column : all.emplace_back(columns))
            column = column != nullptr ? column : *next++;
    };
    for (std::size_t start = 0; start + open <= spare.size() && all.size() < most; ++start) {
        const std::span window = std::span(spare).subspan(start, open);
        add({window.begin(), window.end()});
    }
    SampledColumns order = spare;
    while (open == spare.size() && all.size() < most && std::ranges::next_permutation(order).found)
        add(order);
    return all;
}

} // namespace lathe
