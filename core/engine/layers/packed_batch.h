#pragma once

#include "models/architectures/encoder_config.h"
#include "text/pair_format.h"

#include <ATen/ATen.h>

namespace lathe {

/// Where the sequences of a batch lie among its tokens.
struct SequenceLayout {
    /// Neighbouring sequences of one length.
    struct Group {
        std::int64_t count = 0;
        std::int64_t length = 0;
    };

    SequenceLayout(const std::vector<std::int64_t>& lengths, at::Device device);

    std::int64_t sequences() const { return bounds.size(0) - 1; }
    at::Tensor sequenceOfEachToken() const;
    /// Each token's position within its sequence, from 0.
    at::Tensor placeOfEachToken() const;
    /// The row of each sequence's first token, from [tokens, columns].
    at::Tensor firstRows(const at::Tensor& rows) const;
    /// Each sequence's "mean", "sum" or "max" over its rows, from [tokens, columns].
    at::Tensor reducedRows(const at::Tensor& rows, const char* reduction) const;

    std::vector<Group> groups;
    std::int64_t tokens = 0;
    std::int64_t longest = 0;
    at::Tensor bounds; ///< int32: where each sequence starts, and where the last one ends
};

/// The tokens of several pairs end to end, with no padding.
struct PackedBatch {
    PackedBatch(std::span<const EncodedPair> pairs, const EncoderConfig& config, at::Device device);

    SequenceLayout layout;
    at::Tensor ids;
    at::Tensor positions;
    at::Tensor segments;
};

} // namespace lathe
