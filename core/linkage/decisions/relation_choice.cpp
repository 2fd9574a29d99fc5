#include "linkage/decisions/relation_choice.h"

#include "linkage/scores/agreement.h"

#include <unordered_map>

namespace lathe {

ChosenRelation relationFromAgreement(const ComparedRecords& records, const Candidates& candidates,
                                     std::span<const float> agreement)
{
    std::vector<std::uint32_t> partners(records.size());
    for (const RecordPair& pair : nearCopies(records, candidates, agreement)) {
        ++partners[pair.left];
        ++partners[pair.right];
    }
    std::array<std::int64_t, 2> some{};
    std::array<std::int64_t, 2> several{};
    for (RecordIndex record = 0; record < records.size(); ++record) {
        some[records.isLeft(record) ? 0 : 1] += partners[record] > 0;
        several[records.isLeft(record) ? 0 : 1] += partners[record] > 1;
    }
    // Lookalikes occur on both sides alike, so fewer duplicates show when only one side has them.
    const auto hasOne = [&](std::size_t side) {
        const bool isOneSided = several[side] >= 10 && several[side] > 4 * several[1 - side];
        return 100 * several[side] <= (isOneSided ? 4 : 15) * some[side];
    };
    return {
        {hasOne(0), hasOne(1)},
        msg("Of the records with an all but equal partner, %1 of %2 on the left and %3 of %4 on "
            "the right have several.",
            several[0], some[0], several[1], some[1])};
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
