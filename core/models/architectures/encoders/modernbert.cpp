#include "models/architectures/architecture.h"

namespace lathe {
namespace {

/// Newer files list the layers' types, and older ones give a period.
bool isGlobalLayer(const ConfigFile& file, std::size_t index)
{
    const Json types = file.value("layer_types");
    if (types.is_null())
        return index % file.size("global_attn_every_n_layers", 3) == 0;
    if (!types.is_array() || index >= types.size() ||
        (types[index] != "full_attention" && types[index] != "sliding_attention"))
        throw file.unsupported("layer_types");
    return types[index] == "full_attention";
}

double rotaryBaseOf(const ConfigFile& file, bool isGlobal)
{
    const ConfigFile own =
        file.section("rope_parameters").section(isGlobal ? "full_attention" : "sliding_attention");
    own.require("rope_type", "default");
    return own.positive("rope_theta", isGlobal ? file.positive("global_rope_theta", 160'000)
                                               : file.positive("local_rope_theta", 10'000));
}

} // namespace

/// Pre-norm layers with rotary positions and a gated feed-forward block. Most attend only within a
/// sliding window.
EncoderConfig modernBertConfig(const ConfigFile& file)
{
    file.require("rope_scaling", nullptr);
    EncoderConfig config;
    config.classPrefix = "ModernBert";
    config.bodyPrefix = "model.";
    config.vocabulary = file.size("vocab_size", 50368);
    config.hiddenSize = file.size("hidden_size", 768);
    config.heads = file.size("num_attention_heads", 12);
    if (config.hiddenSize / config.heads % 2 != 0) // a head's channels rotate in pairs
        throw file.unsupported("num_attention_heads");
    config.intermediateSize = file.size("intermediate_size", 1152);
    config.positions = file.size("max_position_embeddings", 8192);
    config.padding = file.size("pad_token_id", 50283, 0);
    config.activation = file.activation("hidden_activation", "gelu");
    config.normEpsilon = file.positive("norm_eps", 1e-5);
    for (const char* key :
         {"mlp_dropout", "attention_dropout", "embedding_dropout", "classifier_dropout"})
        config.dropouts.push_back(file.probability(key, 0));

    const bool normBias = file.flag("norm_bias", false);
    const bool attentionBias = file.flag("attention_bias", false);
    const bool feedForwardBias = file.flag("mlp_bias", false);
    config.embeddings = {.words = "model.embeddings.tok_embeddings.weight",
                         .norm = {"model.embeddings.norm", normBias}};
    config.repeatLayer({.kind = LayerConfig::Kind::PreNormGated,
                        .prefix = "layers.",
                        .query = {"attn.Wqkv", attentionBias},
                        .mix = {"attn.Wo", attentionBias},
                        .attentionNorm = {"attn_norm", normBias},
                        .expand = {"mlp.Wi", feedForwardBias},
                        .contract = {"mlp.Wo", feedForwardBias},
                        .feedForwardNorm = {"mlp_norm", normBias}},
                       file.size("num_hidden_layers", 22));
    config.layers[0].attentionNorm = {};
    for (std::size_t index = 0; index < config.layers.size(); ++index) {
        const bool isGlobal = isGlobalLayer(file, index);
        config.layers[index].rotaryBase = rotaryBaseOf(file, isGlobal);
        config.layers[index].window = isGlobal ? -1 : file.size("local_attention", 128) / 2;
    }
    config.finalNorm = {"model.final_norm", normBias};

    const std::string pooling = file.text("classifier_pooling", "cls");
    if (pooling != "cls" && pooling != "mean")
        throw file.unsupported("classifier_pooling");
    config.head.dense = {"head.dense", file.flag("classifier_bias", false)};
    config.head.activation = file.activation("classifier_activation", "gelu");
    config.head.norm = {"head.norm", normBias};
    config.head.output = {"classifier"};
    config.head.poolsMean = pooling == "mean";
    return config;
}

} // namespace lathe
