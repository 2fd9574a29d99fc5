#pragma once

#include "safetensors/safetensors.h"

namespace lathe {

/// The most rows in the ridge regression that starts a rocket's head, and whose features it keeps.
inline constexpr std::size_t rocketRidgeRows = 2048;

/// The architecture and layer sizes of a classifier.
struct NetworkShape {
    /// A parameter tensor: its name in PyTorch's state_dict, its shape and its initialisation.
    struct Weight {
        std::string name;
        Shape shape;
        double bound = 0; ///< initial values are uniform within this distance of `centre`
        double centre = 0;
    };

    std::string architecture = "auto"; ///< "auto" until the job is prepared
    std::vector<std::int64_t> hidden;  ///< the hidden size of each layer, or a rocket's kernels
    std::int64_t kernelSize = 3;
    std::int64_t heads = 4;
    std::int64_t patch = 0; ///< time steps per patch; 0 until the job is prepared
    std::int64_t inputs = 0;
    std::int64_t classes = 0;
    /// A CNN of format version 1 has only convolutions of its patches: no stem, norms or residuals.
    bool isPlainCnn = false;

    /// A stem compares each value with this many steps on either side.
    static constexpr std::int64_t stemReach = 4;

    static std::vector<std::string> architectures()
    {
        return {"mlp", "cnn", "gru", "lstm", "transformer", "rocket"};
    }
    std::vector<std::int64_t> defaultHidden() const;
    bool readsSequences() const { return architecture != "mlp"; }
    bool isRocket() const { return architecture == "rocket"; }
    bool hasStem() const { return architecture == "cnn" && !isPlainCnn; }
    bool readsPatches() const { return readsSequences() && !isRocket(); }

    /// Throws InputError, with the option to blame, for sizes that do not go together.
    void requireValid() const;
    std::vector<Weight> weights() const;
    std::int64_t parameterCount() const;
};

} // namespace lathe
