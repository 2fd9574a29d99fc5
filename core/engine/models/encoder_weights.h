#pragma once

#include "engine/layers/stored_rows.h"
#include "engine/tensor_files.h"
#include "models/architectures/model_folder.h"

namespace lathe {

/// Loads the weights of a body and its head in fp32, under Transformers' names. Head
/// weights that the folder lacks are initialised from `seed`.
NamedTensors loadEncoderWeights(const ModelFolder& folder, at::Device device, std::int64_t seed);

/// The weights that a body and its head are built from.
struct EncoderWeights {
    NamedTensors tensors;
    std::shared_ptr<StoredRows> embeddingTable; ///< null when the table is in `tensors`

    /// Loads a model with a trained head for inference. On a CPU the embedding table is read lazily
    /// from `folder`, which must outlive the weights.
    static EncoderWeights forScoring(const ModelFolder& folder, at::Device device);
};

} // namespace lathe
