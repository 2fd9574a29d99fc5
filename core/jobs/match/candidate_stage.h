#pragma once

#include "jobs/match/match_input.h"
#include "jobs/match/match_parts.h"
#include "linkage/search/learned_spelling.h"
#include "linkage/search/neighbour_index.h"

#include <mutex>

namespace lathe {

/// The first stage of a match run: each record's nearest neighbours.
class CandidateStage {
public:
    /// Learns spellings from the labels, which changes `records`, and then makes the parts. They
    /// come from data.previous if that searched the same records in the same way.
    CandidateStage(const MatchJob& job, const MatchInput& input, ComparedRecords& records,
                   MatchParts& parts);

    const std::vector<RecordPair>& pairs() const { return m_pairs; } ///< sorted
    const std::vector<SpellingGain>& spellings() const { return m_spellings; }
    const std::string& hash() const { return m_hash; }
    bool isReused() const { return m_isReused; }
    std::size_t partnersPerCopy() const { return m_partnersPerCopy; }

    /// Builds the index when it is first needed.
    const NeighbourIndex& index();
    void dropIndex() { m_index.reset(); }

private:
    const ComparedRecords& m_records;
    const Workers& m_workers;
    std::vector<SpellingGain> m_spellings;
    std::string m_hash;
    bool m_isReused = false;
    std::size_t m_partnersPerCopy = 0;
    std::vector<RecordPair> m_pairs;
    std::mutex m_indexMutex;
    std::optional<NeighbourIndex> m_index;
};

} // namespace lathe
