#pragma once

#include <cstdint>
#include <string>

namespace lathe {

/// What sets one encoder architecture apart from the others. All have BERT's post-norm layer. Each
/// is defined in a file of its name, and listed in architecture.cpp.
struct Architecture {
    const char* modelType = "";   ///< model_type in config.json
    const char* classPrefix = ""; ///< of Transformers' classes, such as "Bert"

    // Transformers' defaults for keys that config.json leaves out.
    std::int64_t defaultVocabulary = 0;
    std::int64_t defaultPadding = 0;

    /// Whether position ids start just after the padding id, which padding tokens get as their own.
    bool positionsFollowPadding = false;

    // Tensor names. The sequence classification head is dense, tanh, dropout, output.
    const char* bodyPrefix = "";
    const char* headDense = "";
    const char* headOutput = "";
    bool dropoutBeforeHead = false;
};

/// The architecture with that model_type. Throws Error with a clause that names the supported ones.
const Architecture& architectureOf(const std::string& modelType);

} // namespace lathe
