#include "models/architectures/encoders/bert.h"

namespace lathe {

EncoderConfig bertBody(const ConfigFile& file, const std::string& prefix,
                       const BertDefaults& defaults)
{
    file.require("position_embedding_type", "absolute");
    if (file.flag("is_decoder", false))
        throw Error(msg("a decoder (is_decoder) is not supported"));
    EncoderConfig config;
    config.bodyPrefix = prefix;
    config.vocabulary = file.size("vocab_size", defaults.vocabulary);
    config.hiddenSize = file.size("hidden_size", defaults.hiddenSize);
    config.heads = file.size("num_attention_heads", defaults.hiddenSize / 64);
    config.intermediateSize = file.size("intermediate_size", 4 * defaults.hiddenSize);
    config.positions = file.size("max_position_embeddings", 512);
    config.segments = file.size("type_vocab_size", defaults.segments, defaults.segments / 2);
    config.padding = file.size("pad_token_id", defaults.padding, 0);
    config.activation = file.activation("hidden_act", "gelu");
    config.normEpsilon = file.positive("layer_norm_eps", defaults.normEpsilon);
    const double dropout = file.probability("hidden_dropout_prob", 0.1);
    config.dropouts = {dropout, file.probability("attention_probs_dropout_prob", 0.1),
                       file.probability("classifier_dropout", dropout)};
    const std::string embeddings = prefix + "embeddings.";
    config.embeddings = {embeddings + "word_embeddings.weight",
                         embeddings + "position_embeddings.weight",
                         config.segments > 0 ? embeddings + "token_type_embeddings.weight" : "",
                         {embeddings + "LayerNorm"}};
    config.repeatLayer({.prefix = "encoder.layer.",
                        .query = {"attention.self.query"},
                        .key = {"attention.self.key"},
                        .value = {"attention.self.value"},
                        .mix = {"attention.output.dense"},
                        .attentionNorm = {"attention.output.LayerNorm"},
                        .expand = {"intermediate.dense"},
                        .contract = {"output.dense"},
                        .feedForwardNorm = {"output.LayerNorm"}},
                       file.size("num_hidden_layers", defaults.layers));
    return config;
}

/// BERT, and the models that share its layout, such as MiniLM. Its pooler is the head's dense
/// layer.
EncoderConfig bertConfig(const ConfigFile& file)
{
    EncoderConfig config = bertBody(file, "bert.", {});
    config.classPrefix = "Bert";
    config.head = {.dense = {"bert.pooler.dense"}, .output = {"classifier"}};
    return config;
}

} // namespace lathe
