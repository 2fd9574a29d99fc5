#include "models/architectures/architecture.h"

namespace lathe {

/// BERT's layers under other names, without token types, and with a ReLU in the head.
EncoderConfig distilBertConfig(const ConfigFile& file)
{
    EncoderConfig config;
    config.classPrefix = "DistilBert";
    config.bodyPrefix = "distilbert.";
    config.vocabulary = file.size("vocab_size", 30522);
    config.hiddenSize = file.size("hidden_size", file.size("dim", 768));
    config.heads = file.size("num_attention_heads", file.size("n_heads", 12));
    config.intermediateSize = file.size("hidden_dim", 3072);
    config.positions = file.size("max_position_embeddings", 512);
    config.padding = file.size("pad_token_id", 0, 0);
    config.activation = file.activation("activation", "gelu");
    config.normEpsilon = 1e-12;
    config.dropouts = {file.probability("dropout", 0.1), file.probability("attention_dropout", 0.1),
                       file.probability("seq_classif_dropout", 0.2)};
    config.embeddings = {.words = "distilbert.embeddings.word_embeddings.weight",
                         .positions = "distilbert.embeddings.position_embeddings.weight",
                         .norm = {"distilbert.embeddings.LayerNorm"}};
    config.repeatLayer({.prefix = "transformer.layer.",
                        .query = {"attention.q_lin"},
                        .key = {"attention.k_lin"},
                        .value = {"attention.v_lin"},
                        .mix = {"attention.out_lin"},
                        .attentionNorm = {"sa_layer_norm"},
                        .expand = {"ffn.lin1"},
                        .contract = {"ffn.lin2"},
                        .feedForwardNorm = {"output_layer_norm"},
                        .dropsAttentionOutput = false},
                       file.size("num_hidden_layers", file.size("n_layers", 6)));
    config.head = {
        .dense = {"pre_classifier"}, .activation = Activation::Relu, .output = {"classifier"}};
    return config;
}

} // namespace lathe
