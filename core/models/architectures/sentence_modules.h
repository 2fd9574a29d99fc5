#pragma once

#include "models/architectures/encoder_config.h"

namespace lathe {

/// What a sentence-transformers folder does around its encoder, to make one vector of a text.
struct SentenceModules {
    static constexpr const char* listName = "modules.json";

    enum class Pooling { First, Max, Mean, MeanRootLength, WeightedMean, Last };
    /// A module after the pooling: a dense layer, or without `weights` a scaling to length 1.
    struct Step {
        Path weights;
        bool hasBias = true;
        std::optional<Activation> activation;
    };

    std::vector<Pooling> poolings; ///< their vectors are concatenated
    std::vector<Step> steps;
    std::int64_t dimensions = 0; ///< of the result
    std::int64_t maxLength = 0;
    bool lowersCase = false;
    std::string prompt; ///< the default one, which goes before each text

    /// Whether the folder lists a pooling module.
    static bool areIn(const Path& folder);
    /// The files beside the encoder's that the folder's list calls for, present or not.
    static std::vector<std::string> fileNames(const Path& folder);
    /// Throws InputError, with the file, for a module or a setting that Lathe lacks.
    static SentenceModules read(const Path& folder, const EncoderConfig& encoder);
};

/// Whether a config.json is that of a model with a sequence classification head, which no modules
/// turn into a sentence encoder.
bool namesClassificationHead(const Json& config);

} // namespace lathe
