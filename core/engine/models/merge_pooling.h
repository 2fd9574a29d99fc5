#pragma once

#include "engine/models/merge_network.h"
#include "merges/matching.h"
#include "merges/replay_audit.h"

namespace lathe {

/// A training sentence, with the pair that each token forms with the next.
struct IndexedSentence {
    TokenizedSentence sentence;
    std::vector<std::int32_t> pairs;
};

/// One forward and backward pass over packed sentences, which sums each sentence's token embeddings
/// after merging. Only the edge scores go to the host, for matching; the embeddings stay on the
/// device.
class MergePooling {
public:
    /// With `soft`, every pair merges by its probability and nothing is matched.
    MergePooling(const MergeNetwork& network, const std::vector<const IndexedSentence*>& sentences,
                 bool soft);

    const at::Tensor& sums() const { return m_sums; }
    /// Accumulates the weights' gradients from the gradient of sums(). The merged rows get a sparse
    /// one. A hard merge uses a straight-through estimator, through its marginal probability.
    void backward(const at::Tensor& gradient);

    /// pass(), scores() and marginals() have an entry for each token, about its edge to the next.
    const ReplayAudit::Pass& pass() const { return m_pass; }
    const std::vector<float>& scores() const { return m_hostScores; }
    const std::vector<float>& marginals() const { return m_matching.value().marginals(); }
    /// edgePlaces() and edgeRows() have an entry for each edge that may merge.
    const std::vector<std::int64_t>& edgePlaces() const { return m_places; }
    const std::vector<std::int64_t>& edgeRows() const { return m_rows; }

private:
    void pack(const std::vector<const IndexedSentence*>& sentences);
    void chooseEdges(const at::Tensor& vectors, const at::Tensor& tokens);
    void addMergedGradient(const at::Tensor& gradient) const;

    const MergeNetwork& m_network;
    bool m_soft;
    ReplayAudit::Pass m_pass;
    std::vector<std::int64_t> m_distinct; ///< the distinct token ids of the batch
    std::vector<std::int64_t> m_local;    ///< each token's index in m_distinct
    std::vector<std::int64_t> m_starts;
    std::vector<std::int64_t> m_edgeStarts;
    std::vector<std::int64_t> m_places;
    std::vector<std::int64_t> m_rows;
    std::vector<std::int64_t> m_sentences;
    std::vector<float> m_hostScores;
    std::optional<SoftMatching> m_matching;
    at::Tensor m_vectors; ///< the embeddings of m_distinct, as an autograd leaf
    at::Tensor m_scores;
    at::Tensor m_edges; ///< how much each edge merges
    at::Tensor m_sums;
    at::Tensor m_vanished; ///< marks sentences whose sum was 0, so that base tokens were used
};

} // namespace lathe
