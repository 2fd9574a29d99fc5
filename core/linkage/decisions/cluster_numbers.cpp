#include "linkage/decisions/cluster_numbers.h"

#include <unordered_set>

namespace lathe {

ClusterNumbers numberClusters(const Clustering& clustering, const ClusterNumbers& earlier)
{
    struct Overlap {
        std::int64_t number = 0;
        std::uint32_t cluster = 0;
        std::ptrdiff_t records = 0;
    };
    const std::span<const std::uint32_t> clusterOf = clustering.clusterOf();
    std::vector<Overlap> overlaps;
    std::vector<std::int64_t> numbers;
    for (std::uint32_t cluster = 0; cluster < earlier.ofRecord.size(); ++cluster) {
        numbers.clear();
        for (const RecordIndex record : clustering.members(cluster))
            numbers.push_back(earlier.ofRecord[record]);
        std::ranges::sort(numbers);
        for (auto first = std::ranges::upper_bound(numbers, ClusterNumbers::none);
             first != numbers.end();) {
            const auto last = std::upper_bound(first, numbers.end(), *first);
            overlaps.push_back({*first, cluster, last - first});
            first = last;
        }
    }
    std::stable_sort(overlaps.begin(), overlaps.end(),
                     [](const Overlap& one, const Overlap& other) {
                         return one.records != other.records ? one.records > other.records
                                                             : one.number < other.number;
                     });
    std::vector<std::int64_t> numberOf(clusterOf.size(), ClusterNumbers::none);
    std::unordered_set<std::int64_t> given;
    for (const Overlap& overlap : overlaps) {
        if (numberOf[overlap.cluster] == ClusterNumbers::none &&
            given.insert(overlap.number).second)
            numberOf[overlap.cluster] = overlap.number;
    }
    ClusterNumbers made{{}, earlier.next};
    for (const std::uint32_t cluster : clusterOf) {
        if (numberOf[cluster] == ClusterNumbers::none)
            numberOf[cluster] = made.next++;
        made.ofRecord.push_back(numberOf[cluster]);
    }
    return made;
}

} // namespace lathe
