#pragma once

#include "data/datasets/pairs/token_file.h"
#include "jobs/cross_encoder/cross_encoder_job.h"
#include "runs/run_context.h"

namespace lathe {

/// The pairs of one split: a TokenFile, or some of its pairs.
class PairSplit {
public:
    PairSplit() = default;
    explicit PairSplit(const TokenFile& file) : m_file(file), m_size(file.size()) {}
    /// The pairs whose entry in `marks` equals `wanted`.
    PairSplit(const TokenFile& file, const std::vector<bool>& marks, bool wanted);

    std::size_t size() const { return m_size; }
    LabelledTokens operator[](std::size_t index) const
    {
        return m_file.value()[m_indices.empty() ? index : m_indices[index]];
    }

private:
    std::optional<TokenFile> m_file;
    std::size_t m_size = 0;
    std::vector<std::uint32_t> m_indices; ///< empty for the whole file
};

/// The tokenized data of a cross-encoder's run. Its files are in the run's tokens folder, named by
/// a hash of all that decides them, so that ranks, resumes and other runs use the same files.
struct PairSplits {
    PairSplit train;
    PairSplit validation;
    PairSplit test; ///< empty if there is none

    /// Gives the run each token file that it lacks: a hard link to another run's, or else a new
    /// one. Only rank 0 may call it.
    static void provide(RunContext& run, const PairTokenizer& tokenizer);
    static PairSplits open(const RunContext& run);
};

} // namespace lathe
