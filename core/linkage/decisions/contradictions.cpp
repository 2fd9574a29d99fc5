#include "linkage/decisions/contradictions.h"

#include "linkage/records/disjoint_sets.h"

#include <unordered_map>

namespace lathe {

std::optional<Contradiction> findContradiction(std::span<const PairLabel> labels,
                                               std::size_t records, bool isOneTable,
                                               Relation relation)
{
    using Kind = Contradiction::Kind;
    std::unordered_map<std::uint64_t, std::size_t> firstOfPair;
    std::unordered_map<RecordIndex, std::size_t> firstMatchOf;
    DisjointSets entities(isOneTable ? records : 0);
    for (std::size_t label = 0; label < labels.size(); ++label) {
        const auto [pair, isMatch] = labels[label];
        const auto [first, isNew] = firstOfPair.try_emplace(pair.key(), label);
        if (labels[first->second].isMatch != isMatch)
            return Contradiction{Kind::BothAnswers, label, first->second};
        if (!isNew || !isMatch)
            continue;
        if (isOneTable)
            entities.unite(pair.left, pair.right);
        for (const auto& [record, hasOne] : {std::pair(pair.left, relation.leftHasOne),
                                             std::pair(pair.right, relation.rightHasOne)}) {
            if (hasOne && !firstMatchOf.try_emplace(record, label).second)
                return Contradiction{Kind::SecondPartner, label, firstMatchOf[record]};
        }
    }
    for (std::size_t label = 0; isOneTable && label < labels.size(); ++label) {
        const auto [pair, isMatch] = labels[label];
        if (!isMatch && entities.rootOf(pair.left) == entities.rootOf(pair.right))
            return Contradiction{Kind::Chain, label, label};
    }
    return std::nullopt;
}

} // namespace lathe
