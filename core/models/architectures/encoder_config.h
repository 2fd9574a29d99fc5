#pragma once

#include "base/json.h"
#include "models/architectures/architecture.h"
#include "safetensors/safetensors.h"

namespace lathe {

/// The sizes and settings of an encoder, from its config.json.
struct EncoderConfig {
    enum class Activation { Gelu, GeluTanh, Relu };

    Architecture architecture;
    Activation activation = Activation::Gelu;
    std::int64_t vocabulary = 0;
    std::int64_t hiddenSize = 0;
    std::int64_t layers = 0;
    std::int64_t heads = 0;
    std::int64_t intermediateSize = 0;
    std::int64_t positions = 0;
    std::int64_t segments = 0;
    std::int64_t padding = 0; ///< the padding token's id
    double normEpsilon = 0;
    double hiddenDropout = 0.1;
    double attentionDropout = 0.1;
    std::optional<double> classifierDropout; ///< hiddenDropout if there is none
    Json file;                               ///< all of config.json

    /// Reads a config.json. Throws InputError for an unsupported model type or setting.
    static EncoderConfig read(const Path& path);

    /// The position id of the first token.
    std::int64_t firstPosition() const
    {
        return architecture.positionsFollowPadding ? padding + 1 : 0;
    }
    std::int64_t maxLength() const { return positions - firstPosition(); }

    // Transformers' names for the parts of the body.
    std::string bodyPrefix() const { return architecture.bodyPrefix; }
    std::string embeddingTable() const
    {
        return bodyPrefix() + "embeddings.word_embeddings.weight";
    }
    std::string layerPrefix(std::int64_t index) const;

    /// The config.json to save with this model as a one-logit classifier with fp32 weights.
    Json classifierFile() const;
};

/// The name and shape of a weight that a model needs.
struct WeightSlot {
    std::string name;
    Shape shape;
};

/// The weights of the embeddings and the layers.
std::vector<WeightSlot> bodyWeights(const EncoderConfig& config);
/// The weights of the head that gives one logit for a sequence.
std::vector<WeightSlot> logitHeadWeights(const EncoderConfig& config);

} // namespace lathe
