#pragma once

#include "engine/layers/packed_batch.h"

namespace lathe {

/// The options of attend().
struct AttentionOptions {
    std::int64_t heads = 1;
    double dropout = 0;
    bool flash = false; ///< use FlashAttention: one CUDA kernel for the whole batch
};

/// Self-attention within each packed sequence. `keysValues` is [tokens, 2 * hidden size]. `queries`
/// and the result are [tokens, hidden size], or [sequences, hidden size] when only each sequence's
/// first token is a query.
at::Tensor attend(const at::Tensor& queries, const at::Tensor& keysValues,
                  const SequenceLayout& layout, const AttentionOptions& options);

/// Whether FlashAttention runs on that GPU and matches plain attention, gradients included.
bool flashAttentionWorks(at::Device device, at::ScalarType precision);

} // namespace lathe
