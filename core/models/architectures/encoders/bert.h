#pragma once

#include "models/architectures/architecture.h"

namespace lathe {

/// Transformers' defaults for the keys that an architecture shares with BERT.
struct BertDefaults {
    std::int64_t vocabulary = 30522;
    std::int64_t padding = 0;
    std::int64_t hiddenSize = 768;
    std::int64_t layers = 12;
    std::int64_t segments = 2;
    double normEpsilon = 1e-12;
};

/// The body of BERT, for the architectures that differ from it in little.
EncoderConfig bertBody(const ConfigFile& file, const std::string& prefix,
                       const BertDefaults& defaults);

} // namespace lathe
