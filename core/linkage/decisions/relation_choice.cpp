#include "linkage/decisions/relation_choice.h"

#include "linkage/scores/agreement.h"

#include <unordered_map>

namespace lathe {

namespace {

/// For each table: how many of its records have a partner, and how many have several.
struct PartnerCounts {
    std::array<std::int64_t, 2> some{};
    std::array<std::int64_t, 2> several{};

    PartnerCounts(const ComparedRecords& records, const std::vector<std::uint32_t>& partners)
    {
        for (RecordIndex record = 0; record < records.size(); ++record) {
            some[records.isLeft(record) ? 0 : 1] += partners[record] > 0;
            several[records.isLeft(record) ? 0 : 1] += partners[record] > 1;
        }
    }

    bool exceeds(std::size_t side, int percent) const
    {
        return 100 * several[side] > percent * some[side];
    }
};

/// By record: for how many others it is clearly the nearest, and about as near as its own nearest.
std::vector<std::uint32_t> claimsOn(const ComparedRecords& records, const Candidates& candidates,
                                    std::span<const float> agreement)
{
    struct Nearest {
        RecordIndex record = 0;
        float first = 0;
        float second = 0;
    };
    std::vector<Nearest> nearest(records.size());
    for (std::size_t pair = 0; pair < candidates.size(); ++pair) {
        const auto [left, right] = candidates.pairs[pair];
        for (const auto& [own, other] : {std::pair(left, right), std::pair(right, left)}) {
            Nearest& known = nearest[own];
            known =
                agreement[pair] > known.first
                    ? Nearest{other, agreement[pair], known.first}
                    : Nearest{known.record, known.first, std::max(known.second, agreement[pair])};
        }
    }
    std::vector<std::uint32_t> claims(records.size());
    for (const auto& [record, first, second] : nearest)
        claims[record] +=
            first >= 0.45F && first >= second + 0.15F && first >= nearest[record].first - 0.2F;
    return claims;
}

} // namespace

ChosenRelation relationFromAgreement(const ComparedRecords& records, const Candidates& candidates,
                                     std::span<const float> agreement)
{
    std::vector<std::uint32_t> partners(records.size());
    for (const RecordPair& pair : nearCopies(records, candidates, agreement)) {
        ++partners[pair.left];
        ++partners[pair.right];
    }
    const PartnerCounts equal(records, partners);
    // Lookalikes occur on both sides alike, so fewer duplicates show when only one side has them.
    const auto hasOneEqual = [&](std::size_t side) {
        const bool isOneSided =
            equal.several[side] >= 10 && equal.several[side] > 4 * equal.several[1 - side];
        return !equal.exceeds(side, isOneSided ? 4 : 15);
    };
    const PartnerCounts claimed(records, claimsOn(records, candidates, agreement));
    const auto hasOne = [&](std::size_t side) {
        return hasOneEqual(side) && (claimed.several[side] < 2 || !claimed.exceeds(side, 35));
    };
    const Relation relation{hasOne(0), hasOne(1)};
    if (relation == Relation{hasOneEqual(0), hasOneEqual(1)})
        return {relation, msg("Of the records with an all but equal partner, %1 of %2 on the left "
                              "and %3 of %4 on "
                              "the right have several.",
                              equal.several[0], equal.some[0], equal.several[1], equal.some[1])};
    return {relation,
            msg("Of the records that are clearly another's nearest, %1 of %2 on the left and %3 of "
                "%4 on the "
                "right are that of several.",
                claimed.several[0], claimed.some[0], claimed.several[1], claimed.some[1])};
}

ChosenRelation loosenedByLabels(ChosenRelation chosen, std::span<const PairLabel> labels)
{
    std::unordered_map<RecordIndex, int> partners;
    std::array<std::int64_t, 2> several{};
    std::int64_t matches = 0;
    for (const auto& [pair, isMatch] : labels) {
        if (!isMatch)
            continue;
        ++matches;
        several[0] += ++partners[pair.left] == 2;
        several[1] += ++partners[pair.right] == 2;
    }
    const auto isRare = [&](std::int64_t count) { return 50 * count <= matches; };
    const Relation loosened{chosen.relation.leftHasOne && isRare(several[0]),
                            chosen.relation.rightHasOne && isRare(several[1])};
    if (loosened == chosen.relation)
        return chosen;
    return {loosened, msg("The labels give several matches to %1 on the left and %2 on the right.",
                          countOf(several[0], "record"), several[1])};
}

std::string relationName(Relation relation)
{
    return std::string(relation.rightHasOne ? "one" : "many") + "-to-" +
           (relation.leftHasOne ? "one" : "many");
}

std::optional<Relation> relationNamed(std::string_view name)
{
    if (name.find("-to-") == std::string_view::npos)
        return std::nullopt;
    return Relation{name.ends_with("one"), name.starts_with("one")};
}

} // namespace lathe
