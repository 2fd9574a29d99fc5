#pragma once

#include "jobs/match/id_lists.h"
#include "jobs/match/match_store.h"
#include "runs/run_folder.h"

#include <unordered_map>

namespace lathe {

/// The answers for a match run's pairs, in its folder review/. labels.csv there has the run's own
/// labels and every yes and no, and unsure.csv the pairs that were passed over. Users may edit
/// both.
class ReviewFolder {
public:
    ReviewFolder(const RunFolder& run, const MatchStore& store, const RecordIds& ids);

    /// Changes one pair's answer on disk, while no other program does. Throws InputError, and
    /// changes nothing, if the answer contradicts others.
    static ReviewState answer(const RunFolder& run, const MatchStore& store, const RecordIds& ids,
                              RecordPair pair, ReviewAnswer answer);

    ReviewAnswer answerFor(RecordPair pair) const;
    ReviewState state() const;
    /// Writes the labels so far to a file that is named after its content, and never changes.
    Path frozenLabels() const;

private:
    std::string asCsv(const std::vector<PairLabel>& labels, bool withAnswers) const;

    Path m_folder;
    const MatchStore& m_store;
    const RecordIds& m_ids;
    Relation m_relation; ///< as far as the job sets it
    std::vector<PairLabel> m_labels;
    std::vector<PairLabel> m_unsure;
    std::unordered_map<std::uint64_t, ReviewAnswer> m_answers;
};

} // namespace lathe
