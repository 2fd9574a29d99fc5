#pragma once

#include "engine/models/example_tensors.h"
#include "engine/runtime.h"
#include "engine/tensor_files.h"
#include "kernels/mlp_pass.h"

namespace lathe {

/// Computes a small MLP's gradients on a CPU without autograd. Each thread runs a shard of the
/// batch through its own MlpPass.
class FusedMlp {
public:
    static bool suits(const NetworkShape& shape, const Runtime& runtime);

    FusedMlp(const NetworkShape& shape, const NamedTensors& weights, int threads, double dropout);

    /// Adds `factor` times the gradient of the rows' weighted loss, and returns that loss's sum.
    double addGradients(const ExampleTensors& set, std::span<const std::size_t> rows,
                        const std::vector<float>& classWeights, double factor);

private:
    std::vector<std::pair<at::Tensor, at::Tensor>> m_layers; ///< each weight and its bias
    std::vector<MlpPass> m_passes;
    std::vector<float> m_inputs; ///< of the current batch
};

} // namespace lathe
