#include "jobs/match/candidate_stage.h"

#include "base/hash.h"
#include "base/version.h"
#include "jobs/match/match_store.h"
#include "linkage/search/candidate_pairs.h"

namespace lathe {

CandidateStage::CandidateStage(const MatchJob& job, const MatchInput& input,
                               ComparedRecords& records, MatchParts& parts)
    : m_records(records), m_workers(parts.workers()),
      m_spellings(learnSpellings(records, input.labels, m_workers))
{
    std::string bytes = latheVersion() + input.tablesHash;
    pack(bytes, job.candidates);
    for (const auto& [pair, isMatch] : input.labels) {
        if (isMatch && !m_spellings.empty())
            pack(bytes, pair);
    }
    m_hash = hashOf(bytes);

    std::vector<RecordPair> earlier;
    if (!job.previous.empty()) {
        const MatchStore store(job.previous);
        m_isReused = store.about().searchHash == m_hash;
        if (m_isReused)
            earlier = store.searchedPairs();
        const auto isLaterCopy = [&](RecordIndex record) {
            return records.copies[records.distinctOf[record]].front() != record;
        };
        std::erase_if(earlier, [&](RecordPair pair) {
            return isLaterCopy(pair.left) || isLaterCopy(pair.right);
        });
    }
    const auto search = [&](std::size_t part) {
        const auto boundary = [&](std::size_t number) {
            return static_cast<RecordIndex>(
                std::min<std::size_t>(number * job.partRows, records.size()));
        };
        const RecordIndex begin = boundary(part);
        const RecordIndex end = boundary(part + 1);
        const auto firstFrom = [&](RecordIndex left) {
            return std::lower_bound(earlier.begin(), earlier.end(), RecordPair{left, 0});
        };
        std::string content;
        packItems(content, m_isReused ? std::vector(firstFrom(begin), firstFrom(end))
                                      : nearestPairs(records, index(), begin, end, job.candidates));
        return std::pair<std::string, std::int64_t>(std::move(content), end - begin);
    };
    std::vector<RecordPair> nearest;
    parts.nextInParallel(m_isReused ? msg("Reusing the candidates") : msg("Finding candidates"),
                         MatchSteps(job, static_cast<std::int64_t>(records.size()), false).searches,
                         search, [&](std::string_view content) {
                             std::ranges::copy(unpackItems<RecordPair>(content),
                                               std::back_inserter(nearest));
                         });
    sortPairs(nearest);
    m_partnersPerCopy = lathe::partnersPerCopy(records, nearest);
    m_pairs = withCopies(records, std::move(nearest), m_partnersPerCopy);
}

const NeighbourIndex& CandidateStage::index()
{
    const std::lock_guard lock(m_indexMutex);
    if (!m_index)
        m_index.emplace(m_records, m_workers);
    return *m_index;
}

} // namespace lathe
