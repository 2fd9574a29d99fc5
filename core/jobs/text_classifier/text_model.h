#pragma once

#include "models/architectures/model_folder.h"
#include "models/sidecar/model_sidecar.h"

namespace lathe {

/// The entry of a sidecar's fingerprint that has the number of columns in the training file.
inline constexpr const char* textColumnCountKey = "the number of columns";

/// The model with the head that its config.json describes. Throws InputError unless it has such a
/// head, which picks one class.
ModelFolder withOwnClasses(ModelFolder model);

/// A text classifier's probes as its inputs.
std::vector<EncodedPair> encodeTextProbes(Probes& probes, const ModelSidecar& sidecar,
                                          const Tokenizer& tokenizer, std::size_t maxLength);

} // namespace lathe
