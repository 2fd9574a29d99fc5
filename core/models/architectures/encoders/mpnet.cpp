#include "models/architectures/encoders/bert.h"

#include <bit>

namespace lathe {
namespace {

/// T5's buckets. Each direction has one for each distance below 8, and from there two for each
/// doubling, up to 16.
std::int64_t mpNetBucket(std::int64_t offset)
{
    const std::int64_t distance = std::abs(offset);
    const auto halfDoublings =
        static_cast<std::int64_t>(std::bit_width<std::uint64_t>(distance * distance / 128));
    return (offset > 0 ? 16 : 0) +
           (distance < 8 ? distance : std::min<std::int64_t>(15, 8 + halfDoublings));
}

} // namespace

/// BERT's layers, whose attention scores get a learned bias for the distance between the tokens.
EncoderConfig mpNetConfig(const ConfigFile& file)
{
    file.require("pad_token_id", 1);
    EncoderConfig config =
        bertBody(file, "mpnet.", {.vocabulary = 30527, .padding = 1, .segments = 0});
    config.classPrefix = "MPNet";
    config.segments = 0;
    config.embeddings.segments.clear();
    config.embeddings.positionsFollowPadding = true;
    for (LayerConfig& layer : config.layers) {
        layer.query = {"attention.attn.q"};
        layer.key = {"attention.attn.k"};
        layer.value = {"attention.attn.v"};
        layer.mix = {"attention.attn.o"};
        layer.attentionNorm = {"attention.LayerNorm"};
    }
    config.relative.kind = RelativePositions::Kind::Biases;
    config.relative.table = "mpnet.encoder.relative_attention_bias.weight";
    config.relative.rows = file.size("relative_attention_num_buckets", 32, 32);
    config.relative.rowOf = mpNetBucket;
    config.head = {
        .dense = {"classifier.dense"}, .output = {"classifier.out_proj"}, .dropsInput = true};
    return config;
}

} // namespace lathe
