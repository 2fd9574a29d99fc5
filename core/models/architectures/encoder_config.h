#pragma once

#include "base/json.h"
#include "safetensors/safetensors.h"

namespace lathe {

enum class Activation { Gelu, GeluTanh, Relu, Silu, Tanh };

/// A linear layer or a layer norm. Its tensors are NAME.weight and, if it has one, NAME.bias.
struct Module {
    std::string name; ///< "" for one that the architecture lacks
    bool hasBias = true;

    explicit operator bool() const { return !name.empty(); }
};

/// The tables that are summed for each token, by their tensors' names; "" for one that is lacking.
struct EmbeddingConfig {
    std::string words;
    std::string positions;
    std::string segments;
    Module norm;
    /// Whether position ids start just after the padding id, which padding tokens get as their own.
    bool positionsFollowPadding = false;
};

/// One transformer layer. Its modules' names follow `prefix`.
struct LayerConfig {
    /// PostNorm is BERT's: each block's sum with the residual is normalised. In PreNormGated each
    /// block's input is, and `expand` has twice the rows: the activation's input, then its gate.
    enum class Kind { PostNorm, PreNormGated };

    Kind kind = Kind::PostNorm;
    std::string prefix;
    Module query; ///< for PreNormGated, the queries, keys and values in one
    Module key;
    Module value;
    Module mix; ///< the attention's output
    Module attentionNorm;
    Module expand;
    Module contract;
    Module feedForwardNorm;
    bool dropsAttentionOutput = true;

    // Disentangled attention projects the relative position embeddings with these.
    Module relativeQuery;
    Module relativeKey;
    /// Attention scores are divided by the root of the head size times this.
    std::int64_t scoreTerms = 1;
    double rotaryBase = 0;    ///< of rotary position embeddings; 0 is off
    std::int64_t window = -1; ///< how far a token attends to each side; negative is everywhere
};

/// A table that all layers share, with a row for each distance between a query and a key.
struct RelativePositions {
    /// A row of Biases has a term for each head's scores. One of Embeddings has the hidden size.
    enum class Kind { None, Biases, Embeddings };

    Kind kind = Kind::None;
    std::string table;
    std::int64_t rows = 0;
    Module norm;
    /// The row for a key that lies `offset` tokens after the query.
    std::function<std::int64_t(std::int64_t offset)> rowOf;
};

/// A convolution over the embeddings, which is added to the first layer's output.
struct ConvolutionConfig {
    Module filters;
    Module norm;
    std::int64_t kernelSize = 0;
    std::int64_t groups = 1;
    Activation activation = Activation::Tanh;
};

/// Transformers' sequence classification head: pooling, dense, activation, norm, dropout, output.
struct HeadConfig {
    Module dense;
    Activation activation = Activation::Tanh;
    Module norm;
    Module output;
    bool poolsMean = false; ///< of all tokens, where others take the first token
    bool dropsInput = false;
};

/// The sizes, tensor names and layers of an encoder, from its config.json.
struct EncoderConfig {
    std::string classPrefix; ///< of Transformers' classes, such as "Bert"
    std::string bodyPrefix;  ///< of its tensors' names, which a model without a head leaves out
    std::int64_t vocabulary = 0;
    std::int64_t hiddenSize = 0;
    std::int64_t heads = 0;
    std::int64_t intermediateSize = 0;
    std::int64_t positions = 0;
    std::int64_t segments = 0;
    std::int64_t padding = 0; ///< the padding token's id
    Activation activation = Activation::Gelu;
    double normEpsilon = 0;
    std::vector<double> dropouts; ///< that of the hidden states, then the others

    EmbeddingConfig embeddings;
    std::vector<LayerConfig> layers;
    RelativePositions relative;
    ConvolutionConfig convolution;
    Module finalNorm;
    HeadConfig head;
    Json file; ///< all of config.json

    /// Reads a config.json. Throws InputError for an unsupported model type or setting.
    static EncoderConfig read(const Path& path);

    /// Sets `count` layers like `layer`, whose prefix gets each one's number.
    void repeatLayer(const LayerConfig& layer, std::int64_t count);
    /// The position id of the first token.
    std::int64_t firstPosition() const
    {
        return embeddings.positionsFollowPadding ? padding + 1 : 0;
    }
    std::int64_t maxLength() const { return positions - firstPosition(); }

    /// The names of the head's outputs, as Transformers reads them from id2label.
    std::vector<std::string> classes() const;
    /// The config.json to save with this model as a sequence classifier with fp32 weights.
    Json classifierFile(const std::vector<std::string>& outputs) const;
};

/// The name and shape of a weight that a model needs.
struct WeightSlot {
    std::string name;
    Shape shape;
};

/// The weights of the embeddings and the layers.
std::vector<WeightSlot> bodyWeights(const EncoderConfig& config);
/// The weights of the head that gives that many logits for a sequence.
std::vector<WeightSlot> headWeights(const EncoderConfig& config, std::int64_t outputs);

} // namespace lathe
