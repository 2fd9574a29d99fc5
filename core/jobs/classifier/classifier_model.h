#pragma once

#include "base/json.h"
#include "data/datasets/classification/features.h"
#include "models/architectures/network_shape.h"

namespace lathe {

/// A classifier's config.json: everything besides the weights that is needed to classify a file.
struct ClassifierModel {
    NetworkShape network;
    std::vector<std::string> classes;
    ExampleSchema schema;
    Features features;

    /// Throws InputError if config.json is damaged, or does not match the weights.
    static ClassifierModel read(const Path& folder);
    /// NetworkShape::hasStem() of the model in a folder. False for one that cannot be read.
    static bool hasStem(const Path& folder);
    void write(const Path& folder) const;
};

} // namespace lathe
