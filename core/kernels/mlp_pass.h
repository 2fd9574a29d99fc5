#pragma once

#include "kernels/dense.h"

#include <cstdint>
#include <span>
#include <vector>

namespace lathe {

/// The forward and backward pass of a small MLP over one thread's share of a batch: ReLU layers,
/// dropout before the last one, and weighted cross-entropy. At this size, tensor operations spend
/// more on dispatch, packing and waiting for each other than on arithmetic.
class MlpPass {
public:
    /// One layer's values or gradients, laid out as PyTorch's Linear has them.
    struct Layer {
        float* weight;
        float* bias;
    };
    struct Row {
        const float* inputs;
        std::int32_t label;
        float weight;
        std::uint64_t dropoutKey;
    };

    /// The number of inputs, then the width of each layer; the last is the number of classes.
    MlpPass(const std::vector<std::size_t>& widths, double dropout);

    /// Gives the sum of the rows' weighted losses, and keeps its gradient.
    double run(std::span<const Layer> layers, std::span<const Row> rows);
    void addGradientsTo(std::span<const Layer> gradients) const;

private:
    struct Stage {
        PaddedMatrix weight;
        PaddedMatrix transposed;
        PaddedMatrix weightGradient;
        PaddedMatrix biasGradient;
        PaddedMatrix input;          ///< of the rows under way, as is the next
        PaddedMatrix outputGradient; ///< of the last stage, first the logits
    };

    void takeWeights(std::span<const Layer> layers);
    void forward(std::span<const Layer> layers, std::span<const Row> rows);
    void dropOut(std::span<const Row> rows);
    double replaceLogitsByGradient(std::span<const Row> rows);
    void backward(std::size_t rows);

    std::vector<Stage> m_stages;
    std::uint16_t m_dropoutLimit; ///< of 16 random bits
    float m_dropoutScale;
};

} // namespace lathe
