#pragma once

#include "linkage/scores/candidates.h"

namespace lathe {

/// All pairs of a guess at the entities, which the u probabilities are about. Each entity counts
/// once, or else the values of an organisation with a thousand records would look too common to
/// identify it.
struct EntityPairs {
    /// `groups` gives each record's entity, as a number below the number of records.
    EntityPairs(const ComparedRecords& records, const Candidates& candidates,
                std::vector<std::uint32_t> groups, std::int64_t seed, const Workers& workers);

    bool isOneEntity(RecordPair pair) const { return groupOf[pair.left] == groupOf[pair.right]; }
    /// How much of a pair of entities that pair of records is.
    float shareOf(RecordPair pair) const { return shares[pair.left] * shares[pair.right]; }

    std::vector<std::uint32_t> groupOf;
    std::vector<float> shares; ///< by record: one over its entity's records in its table
    double count = 0;
    double fewerEntities = 0; ///< in the table that has fewer
    Candidates sample;        ///< of those that are no candidates
    double pairsPerSampled = 0;
};

} // namespace lathe
