#pragma once

#include "base/json.h"
#include "safetensors/safetensors.h"

namespace lathe {

/// The sizes and settings of a BERT, RoBERTa or XLM-R model, from its config.json.
struct EncoderConfig {
    enum class Family { Bert, Roberta };
    enum class Activation { Gelu, GeluTanh, Relu };

    Family family = Family::Bert;
    Activation activation = Activation::Gelu;
    std::int64_t vocabulary = 0;
    std::int64_t width = 0;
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

    /// The position id of the first token. RoBERTa's start just after its padding id.
    std::int64_t firstPosition() const { return family == Family::Roberta ? padding + 1 : 0; }
    std::int64_t maxLength() const { return positions - firstPosition(); }

    // Transformers' names for the parts of a one-logit sequence classifier.
    std::string bodyPrefix() const { return family == Family::Bert ? "bert." : "roberta."; }
    std::string embeddingTable() const
    {
        return bodyPrefix() + "embeddings.word_embeddings.weight";
    }
    std::string layerPrefix(std::int64_t index) const;
    std::string headHidden() const;
    std::string headOutput() const;

    /// The config.json to save with this model as a one-logit classifier with fp32 weights.
    Json classifierFile() const;
};

/// A weight that a one-logit classifier needs.
struct WeightSlot {
    std::string name;
    Shape shape;
    bool inHead = false; ///< a model that lacks a head weight can still be fine-tuned
};

std::vector<WeightSlot> classifierWeights(const EncoderConfig& config);

} // namespace lathe
