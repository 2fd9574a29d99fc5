#pragma once

#include "kernels/dense.h"

#include <cstdint>
#include <span>
#include <vector>

namespace lathe {

/// The forward and backward pass of a small MLP over one thread's part of a batch: ReLU layers,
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

    /// `widths` is the number of inputs, then each layer's output size; the last is the class
    /// count.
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
        PaddedMatrix input;          ///< for the chunk of rows being processed
        PaddedMatrix outputGradient; ///< in the last stage, it holds the logits first
    };

    void takeWeights(std::span<const Layer> layers);
    void forward(std::span<const Layer> layers, std::span<const Row> rows);
    void dropOut(std::span<const Row> rows);
    double replaceLogitsByGradient(std::span<const Row> rows);
    void backward(std::size_t rows);

    std::vector<Stage> m_stages;
    std::uint16_t m_dropoutLimit; ///< a value is dropped if its 16 random bits are below this
    float m_dropoutScale;
};

} // namespace lathe
