#pragma once

#include "data/datasets/pairs/pair_reader.h"
#include "jobs/cross_encoder/cross_encoder_job.h"

namespace lathe {

/// Splits a training file's pairs into training and validation. Pairs that differ only in order,
/// case or spacing stay together, and none that the starting weights were trained on is held out.
class PairHoldout {
public:
    /// The columns of `job` must already be resolved.
    PairHoldout(const CrossEncoderJob& job, const Progress& progress);

    void add(const TextPair& pair);

    /// For each pair, whether it is in validation. None is, when the job has a validation file.
    std::vector<bool> draw() const;
    /// Records the keys of the pairs that are not `held`, so that forks of this run never hold them
    /// out. That uses up the holdout.
    void recordIn(PreparedJob& prepared, const std::vector<bool>& held);

private:
    CrossEncoderJob m_job;
    TrainedInputs m_inherited;
    std::vector<bool> m_labels;
    std::vector<std::uint64_t> m_inputs;
    std::deque<std::uint64_t> m_sources;
    std::vector<std::uint64_t> m_seenByAncestors; ///< the m_inputs that an ancestor trained on
};

} // namespace lathe
