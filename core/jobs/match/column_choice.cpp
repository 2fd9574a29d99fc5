#include "jobs/match/column_choice.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/pairs/pair_partners.h"
#include "data/tables/cells/cells.h"
#include "linkage/records/normal_form.h"

#include <cmath>

namespace lathe {
namespace {

/// The 3-grams of all of a column's sampled cells.
std::vector<Term> contentOf(const SampledColumn& column)
{
    std::vector<std::uint32_t> trigrams;
    for (const std::string_view cell : column.cells)
        appendTrigrams(isMissing(cell) ? "" : normalForm(cell), trigrams);
    std::vector<Term> terms(trigrams.size());
    std::ranges::transform(trigrams, terms.begin(), [](std::uint32_t id) { return Term{id, 1}; });
    mergeTerms(terms);
    for (Term& term : terms)
        term.weight = std::sqrt(term.weight);
    scaleToNorm(terms);
    return terms;
}

/// Pairs spare columns whose contents are most like each other's. Columns of numbers all look
/// alike, so they pair only by name.
void pairByContent(Pairing& pairing, CheckReport& report)
{
    SampledColumns& lefts = pairing.spareLeft;
    SampledColumns& rights = pairing.spareRight;
    if (lefts.size() > maxComparedColumns || rights.size() > maxComparedColumns)
        return;
    const bool areTheOnlyOnes = pairing.partners.empty() && lefts.size() == 1 && rights.size() == 1;
    std::map<const SampledColumn*, std::vector<Term>> contents;
    for (const SampledColumns* side : {&lefts, &rights}) {
        for (const SampledColumn* column : *side)
            contents[column] = column->kind == SampledColumn::Kind::Numbers ? std::vector<Term>()
                                                                            : contentOf(*column);
    }
    while (true) {
        float best = areTheOnlyOnes ? -1 : 0.6F;
        Partners found;
        for (const SampledColumn* left : lefts) {
            for (const SampledColumn* right : rights) {
                if (const float cosine = dotProduct(contents[left], contents[right]);
                    cosine > best) {
                    best = cosine;
                    found = {left, right};
                }
            }
        }
        if (found.left == nullptr)
            return;
        report.notes.push_back(msg("The column %1 is compared with %2, which has similar contents.",
                                   found.left->title(), found.right->title()));
        std::erase(lefts, found.left);
        std::erase(rights, found.right);
        pairing.partners.push_back(found);
    }
}

void detectColumns(std::vector<MatchedTable>& tables, CheckReport& report)
{
    std::vector<std::vector<SampledColumn>> sampled;
    std::vector<SampledColumns> usable(tables.size());
    for (std::size_t side = 0; side < tables.size(); ++side) {
        sampled.push_back(tables[side].saved.sampled());
        SampledColumns keys;
        for (std::size_t column = 0; column < sampled[side].size(); ++column) {
            const SampledColumn& own = sampled[side][column];
            if (column != tables[side].idColumn && !own.isIndex)
                (own.isKey() ? keys : usable[side]).push_back(&own);
        }
        if (!keys.empty())
            report.notes.push_back(
                msg("%1: these columns look like keys, and are not compared: %2.",
                    tables[side].saved.reader().path().filename(), titlesOf(keys)));
    }
    if (tables.size() == 2) {
        Pairing pairing = pairAcrossTables(usable[0], usable[1]);
        pairByContent(pairing, report);
        std::ranges::sort(pairing.partners, {}, &Partners::left);
        usable = {leftsOf(pairing.partners), rightsOf(pairing.partners)};
        if (!pairing.spareLeft.empty() && !pairing.spareRight.empty())
            report.warnings.push_back(
                msg("These columns have no partner, and are not compared: %1 on "
                    "the left, and %2 on the right. To pair them, set "
                    "data.left and data.right.",
                    titlesOf(pairing.spareLeft), titlesOf(pairing.spareRight)));
    }
    for (std::size_t side = 0; side < tables.size(); ++side) {
        for (const SampledColumn* column : usable[side])
            tables[side].compared.push_back(column - sampled[side].data());
    }
}

void takeColumns(MatchedTable& table, const std::vector<ColumnRef>& columns, const char* key)
{
    for (const ColumnRef& column : columns)
        table.compared.push_back(blaming(key, [&] { return table.saved.reader().column(column); }));
}

bool hasValues(const SavedColumn& column)
{
    for (std::size_t cell = 0; cell < column.cells.size(); ++cell) {
        if (!isMissing(column.cells[cell]) && !normalForm(column.cells[cell]).empty())
            return true;
    }
    return false;
}

void requireSomethingToCompare(const std::vector<MatchedTable>& tables)
{
    const Path& file = tables.front().saved.reader().path();
    const std::size_t count = tables.front().compared.size();
    if (count == 0 && tables.size() == 1)
        throw InputError(
            msg("%1 has nothing to compare: all its columns are ids. Name the columns to "
                "compare in data.left.",
                file),
            "data.left");
    if (count == 0)
        throw InputError(
            msg("%1 and %2 have nothing to compare: apart from ids, no column of one is "
                "like a column of the other. Pair them with data.left and data.right.",
                file, tables.back().saved.reader().path()),
            "data.left");
    if (count > maxComparedColumns)
        throw InputError(
            msg("%1 has %2 to compare, and the limit is %3. Name those that identify a "
                "record in data.left.",
                file, countOf(static_cast<std::int64_t>(count), "column"), maxComparedColumns),
            "data.left");
    const MatchedTable* blank = nullptr;
    for (std::size_t place = 0; place < count; ++place) {
        const auto found = std::ranges::find_if(tables, [&](const MatchedTable& table) {
            return !hasValues(table.saved.columns()[table.compared[place]]);
        });
        if (found == tables.end())
            return;
        blank = &*found;
    }
    throw InputError(
        msg("%1 has nothing to compare: its column %2 is empty in every row, and no other "
            "compared column has values.",
            blank->saved.reader().path(),
            inQuotes(blank->saved.columns()[blank->compared.back()].name)),
        "data.left");
}

} // namespace

void chooseColumns(std::vector<MatchedTable>& tables, const std::vector<ColumnRef>& left,
                   const std::vector<ColumnRef>& right, CheckReport& report)
{
    if (!left.empty() && !right.empty() && left.size() != right.size())
        throw InputError(
            msg("data.left has %1 and data.right has %2. They are compared in pairs, so "
                "they must have the same number.",
                countOf(std::ssize(left), "column"), right.size()),
            "data.right");
    if (tables.size() == 1 && !left.empty() && !right.empty() && left != right)
        throw InputError(
            msg("With one table, each column is compared with itself. Remove data.right, "
                "or set data.right_table."),
            "data.right");
    if (left.empty() && right.empty()) {
        detectColumns(tables, report);
    } else {
        takeColumns(tables.front(), left.empty() ? right : left, "data.left");
        if (tables.size() == 2)
            takeColumns(tables.back(), right.empty() ? left : right, "data.right");
    }
    requireSomethingToCompare(tables);
}

} // namespace lathe
