#pragma once

#include "engine/layers/packed_batch.h"

namespace lathe {

/// What the tokens' positions add to attention, in fp32. Each tensor may be undefined. An offset is
/// a key's position minus the query's, from 1 - longest to longest - 1.
struct AttentionPositions {
    at::Tensor biases; ///< [heads, offsets], added to the scores
    /// [offsets, 2 * hidden size], for disentangled attention. Keys are multiplied with the first
    /// half, and queries with the second.
    at::Tensor embeddings;
    at::Tensor rotations; ///< [longest, head size]: each position's cosines, then its sines
};

/// The biases of a sliding window of `reach` tokens to each side. Undefined if it hides nothing.
at::Tensor windowBiases(std::int64_t reach, std::int64_t heads, const SequenceLayout& layout);
/// The rotations of rotary position embeddings.
at::Tensor rotationsFor(double base, std::int64_t headSize, const SequenceLayout& layout);

/// The options of attend().
struct AttentionOptions {
    std::int64_t heads = 1;
    double dropout = 0;
    bool flash = false;          ///< use FlashAttention: one CUDA kernel for the whole batch
    std::int64_t scoreTerms = 1; ///< as in LayerConfig
    AttentionPositions positions;
};

/// Self-attention within each packed sequence. `keysValues` is [tokens, 2 * hidden size]. `queries`
/// and the result are [tokens, hidden size], or [sequences, hidden size] when only each sequence's
/// first token is a query, which rotations do not allow.
at::Tensor attend(const at::Tensor& queries, const at::Tensor& keysValues,
                  const SequenceLayout& layout, const AttentionOptions& options);

/// Whether FlashAttention runs on that GPU and matches plain attention, gradients included.
bool flashAttentionWorks(at::Device device, at::ScalarType precision);

} // namespace lathe
