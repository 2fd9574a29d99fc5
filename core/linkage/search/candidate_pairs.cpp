#include "linkage/search/candidate_pairs.h"

namespace lathe {
namespace {

void addCopies(std::span<const RecordIndex> few, std::span<const RecordIndex> many,
               std::size_t partnersOfCopy, std::vector<RecordPair>& pairs)
{
    if (few.size() > many.size())
        std::swap(few, many);
    for (std::size_t place = 0; place < many.size(); ++place) {
        for (std::size_t step = 0; step < std::min(few.size(), partnersOfCopy); ++step) {
            if (const RecordIndex partner = few[(place + step) % few.size()];
                partner != many[place])
                pairs.push_back(RecordPair::of(partner, many[place]));
        }
    }
}

} // namespace

void sortPairs(std::vector<RecordPair>& pairs)
{
    const auto last = std::max_element(pairs.begin(), pairs.end());
    if (last != pairs.end() && last->left < 4 * pairs.size()) {
        // Each record has few pairs, so this takes linear time.
        auto byLeft =
            Ragged<RecordIndex>::grouped(last->left + std::size_t{1}, [&](const auto& add) {
                for (const RecordPair& pair : pairs)
                    add(pair.left, pair.right);
            });
        pairs.clear();
        for (RecordIndex left = 0; left < byLeft.size(); ++left) {
            std::ranges::sort(byLeft[left]);
            for (const RecordIndex right : byLeft[left])
                pairs.push_back({left, right});
        }
    } else {
        std::sort(pairs.begin(), pairs.end());
    }
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

std::vector<RecordPair> nearestPairs(const ComparedRecords& records, const NeighbourIndex& index,
                                     RecordIndex begin, RecordIndex end, std::size_t count)
{
    std::vector<RecordPair> pairs;
    NeighbourIndex::Searcher searcher(index, count);
    for (RecordIndex record = begin; record < end; ++record) {
        const std::uint32_t distinct = records.distinctOf[record];
        if (records.copies[distinct].front() != record)
            continue;
        for (const auto& neighbour : searcher.nearest(distinct))
            pairs.push_back(RecordPair::of(record, records.copies[neighbour.distinct].front()));
    }
    return pairs;
}

std::size_t mostPairsFor(const ComparedRecords& records)
{
    return std::max<std::size_t>(5'000'000, 20 * records.size());
}

std::size_t partnersPerCopy(const ComparedRecords& records, std::span<const RecordPair> nearest)
{
    const auto fits = [&](std::size_t partners) {
        std::size_t pairs = 0;
        for (const RecordPair& pair : nearest) {
            const auto [few, many] =
                std::minmax({records.copies[records.distinctOf[pair.left]].size(),
                             records.copies[records.distinctOf[pair.right]].size()});
            pairs += many * std::min(few, partners);
        }
        return pairs <= mostPairsFor(records);
    };
    if (!records.isOneTable() && fits(SIZE_MAX))
        return SIZE_MAX;
    // In one table, clusters join the copies that no candidate does.
    std::size_t partners = 1;
    while ((!records.isOneTable() || partners < 8) && fits(2 * partners))
        partners *= 2;
    return partners;
}

std::vector<RecordPair> withCopies(const ComparedRecords& records, std::vector<RecordPair> nearest,
                                   std::size_t partners)
{
    if (records.copies.size() == records.size())
        return nearest;
    std::vector<RecordPair> pairs;
    for (const RecordPair& pair : nearest)
        addCopies(records.copies[records.distinctOf[pair.left]],
                  records.copies[records.distinctOf[pair.right]], partners, pairs);
    for (std::size_t distinct = 0; records.isOneTable() && distinct < records.copies.size();
         ++distinct) {
        if (!records.isBlank(records.copies[distinct].front()))
            addCopies(records.copies[distinct], records.copies[distinct],
                      std::max<std::size_t>(partners, 2), pairs);
    }
    sortPairs(pairs);
    return pairs;
}

} // namespace lathe
