#include "base/strings.h"
#include "models/architectures/encoders/bert.h"

#include <cmath>

namespace lathe {
namespace {

/// Whether a setting such as "c2p|p2c", or the list of those words, has that one.
bool namesPart(const ConfigFile& file, const char* key, const char* part)
{
    return lowered(file.value(key).dump()).find(part) != std::string::npos;
}

/// Distances up to half the buckets have one each, and the rest share them on a logarithmic scale.
/// It rounds in fp32 as Transformers does, so that each bucket ends at the same distance.
std::int64_t debertaBucket(std::int64_t distance, std::int64_t buckets, std::int64_t longest)
{
    const std::int64_t exact = buckets / 2;
    if (buckets <= 0 || std::abs(distance) <= exact)
        return distance;
    const auto logRatio = [&](std::int64_t value) {
        return std::log(static_cast<float>(value) / static_cast<float>(exact));
    };
    const float beyond =
        logRatio(std::abs(distance)) / logRatio(longest - 1) * static_cast<float>(exact - 1);
    return (distance < 0 ? -1 : 1) * (std::llround(std::ceil(beyond)) + exact);
}

void addDisentangledAttention(EncoderConfig& config, const ConfigFile& file)
{
    const bool toPosition = namesPart(file, "pos_att_type", "c2p");
    const bool toContent = namesPart(file, "pos_att_type", "p2c");
    const bool isRelative = file.flag("relative_attention", false);
    const bool shares = file.flag("share_att_key", false);
    if (isRelative && !toPosition && !toContent)
        throw file.unsupported("pos_att_type");
    for (LayerConfig& layer : config.layers) {
        layer.query = {"attention.self.query_proj"};
        layer.key = {"attention.self.key_proj"};
        layer.value = {"attention.self.value_proj"};
        layer.scoreTerms = 1 + (toPosition ? 1 : 0) + (toContent ? 1 : 0);
        if (isRelative && toContent)
            layer.relativeQuery = shares ? layer.query : Module{"attention.self.pos_query_proj"};
        if (isRelative && toPosition)
            layer.relativeKey = shares ? layer.key : Module{"attention.self.pos_key_proj"};
    }
    if (namesPart(file, "norm_rel_ebd", "layer_norm"))
        config.relative.norm = {"deberta.encoder.LayerNorm"};
    if (!isRelative)
        return;
    const std::int64_t given = file.size("max_relative_positions", -1, -1);
    const std::int64_t longest = given > 0 ? given : config.positions;
    const std::int64_t buckets = file.size("position_buckets", -1, -1);
    if (buckets == 1 || buckets / 2 == longest - 1)
        throw file.unsupported("position_buckets");
    const std::int64_t span = buckets > 0 ? buckets : longest;
    config.relative.kind = RelativePositions::Kind::Embeddings;
    config.relative.table = "deberta.encoder.rel_embeddings.weight";
    config.relative.rows = 2 * span;
    config.relative.rowOf = [=](std::int64_t offset) {
        return std::clamp<std::int64_t>(span + debertaBucket(-offset, buckets, longest), 0,
                                        2 * span - 1);
    };
}

void addConvolution(EncoderConfig& config, const ConfigFile& file)
{
    ConvolutionConfig& convolution = config.convolution;
    convolution.kernelSize = file.size("conv_kernel_size", 0, 0);
    if (convolution.kernelSize == 0)
        return;
    convolution.groups = file.size("conv_groups", 1);
    if (convolution.kernelSize % 2 == 0)
        throw file.unsupported("conv_kernel_size");
    if (config.hiddenSize % convolution.groups != 0)
        throw file.unsupported("conv_groups");
    convolution.filters = {"deberta.encoder.conv.conv"};
    convolution.norm = {"deberta.encoder.conv.LayerNorm"};
    convolution.activation = file.activation("conv_act", "tanh");
}

} // namespace

/// DeBERTa-v2 and v3: BERT's layers, in which queries and keys also attend to relative positions.
EncoderConfig debertaV2Config(const ConfigFile& file)
{
    EncoderConfig config = bertBody(file, "deberta.",
                                    {.vocabulary = 128100,
                                     .hiddenSize = 1536,
                                     .layers = 24,
                                     .segments = 0,
                                     .normEpsilon = 1e-7});
    config.classPrefix = "DebertaV2";
    file.require("embedding_size", config.hiddenSize);
    file.require("pooler_hidden_size", config.hiddenSize);
    file.require("attention_head_size", config.hiddenSize / config.heads);
    if (!file.flag("position_biased_input", true))
        config.embeddings.positions.clear();
    addDisentangledAttention(config, file);
    addConvolution(config, file);
    config.dropouts.push_back(file.probability("cls_dropout", config.dropouts[0]));
    config.head = {.dense = {"pooler.dense"},
                   .activation = file.activation("pooler_hidden_act", "gelu"),
                   .output = {"classifier"},
                   .dropsInput = file.probability("pooler_dropout", 0) > 0};
    return config;
}

} // namespace lathe
