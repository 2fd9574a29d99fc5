#pragma once

#include "merges/compiled_table.h"

namespace lathe {

/// A sentence from the data, stored so that the merge inspector can show it as an example.
struct KeptSentence {
    std::string text;
    std::size_t language = 0;
};

/// The folder in which a run keeps its MergeBase, some of its sentences, and the scores at many
/// steps. Those are small, so they stay when checkpoints are pruned. A model folder is read as a
/// record with no sentences and one step.
class MergeRecord {
public:
    explicit MergeRecord(Path folder) : m_folder(std::move(folder)) {}

    const Path& folder() const { return m_folder; }

    void writeSentences(const std::vector<KeptSentence>& sentences) const;
    std::vector<KeptSentence> sentences(const MergeConfig& config) const;

    /// The steps that have scores, ascending. A model folder has only the step -1.
    std::vector<std::int64_t> steps() const;
    PairScores scores(std::int64_t step, const MergeBase& base) const;
    void add(std::int64_t step, const PairScores& scores) const;
    /// Deletes the scores of steps after `step`, when a run resumes from that checkpoint.
    void forgetAfter(std::int64_t step) const;

private:
    Path fileOf(std::int64_t step) const;

    Path m_folder;
};

} // namespace lathe
