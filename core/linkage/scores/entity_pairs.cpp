#include "linkage/scores/entity_pairs.h"

#include "base/random.h"

#include <array>

namespace lathe {

EntityPairs::EntityPairs(const ComparedRecords& records, const Candidates& candidates,
                         std::vector<std::uint32_t> groups, std::int64_t seed,
                         const Workers& workers)
    : groupOf(std::move(groups)), shares(records.size())
{
    const std::size_t size = records.size();
    const auto members = Ragged<RecordIndex>::grouped(2 * size, [&](const auto& add) {
        for (RecordIndex record = 0; record < size; ++record)
            add(groupOf[record] + (records.isLeft(record) ? 0 : size), record);
    });
    std::array<std::vector<std::size_t>, 2> entities; // of each table
    for (std::size_t entity = 0; entity < members.size(); ++entity) {
        if (!members[entity].empty())
            entities[entity / size].push_back(entity);
        for (const RecordIndex record : members[entity])
            shares[record] = 1 / static_cast<float>(members[entity].size());
    }
    if (records.isOneTable())
        entities[1] = entities[0];
    count = static_cast<double>(entities[0].size()) * static_cast<double>(entities[1].size()) /
            (records.isOneTable() ? 2 : 1);
    fewerEntities = static_cast<double>(std::min(entities[0].size(), entities[1].size()));

    Random random{seed};
    const auto drawFrom = [&](std::size_t table) {
        const auto entity = members[entities[table][random.below(entities[table].size())]];
        return entity[random.below(entity.size())];
    };
    const std::size_t draws = std::max<std::size_t>(60'000, size);
    std::vector<RecordPair> pairs;
    for (std::size_t draw = 0; draw < draws; ++draw) {
        const RecordIndex one = drawFrom(0);
        pairs.push_back(RecordPair::of(one, drawFrom(1)));
    }
    std::sort(pairs.begin(), pairs.end());
    std::erase_if(pairs,
                  [&](RecordPair pair) { return isOneEntity(pair) || candidates.find(pair); });
    sample = Candidates::compared(records, std::move(pairs), workers);
    pairsPerSampled = count / static_cast<double>(draws);
}

} // namespace lathe
