#pragma once

#include <cstddef>
#include <cstdint>

namespace lathe {

/// A dropout mask. Whether a value is dropped is a hash of the key, its row and its column, so a
/// backward pass regenerates the mask instead of keeping it.
struct DropoutMask {
    double probability = 0;
    std::int64_t key = 0;
};

/// The coefficients of one AdamW update.
struct AdamStep {
    float beta1;
    float beta2;
    float epsilon;
    float kept;         ///< the fraction of a weight that weight decay leaves
    float stepSize;     ///< the learning rate over the first moment's bias correction
    float squareFactor; ///< 1 over the root of the second moment's bias correction
    float gradientFactor;
};

/// SIMD kernels over one row of fp32 values; best() has those for the processor's best instruction
/// set. Except in fromBf16 and toBf16, `count` must be a multiple of `lanes`. The backward kernels
/// add to biasSums, gainSums and shiftSums instead of overwriting them.
struct RowMath {
    static constexpr std::size_t lanes = 16;

    static const RowMath& best();

    void (*fromBf16)(const std::uint16_t* values, float* wide, std::size_t count);
    /// Rounds to the nearest bf16, and to even on a tie.
    void (*toBf16)(const float* values, std::uint16_t* narrow, std::size_t count);
    /// Quantises symmetrically to -127..127, and returns the scale: the value that 1 stands for.
    float (*toInt8)(const float* values, std::int8_t* narrow, std::size_t count);
    void (*fromInt32)(const std::int32_t* sums, float factor, const float* factors, float* wide,
                      std::size_t count);

    /// Applies dropout: zeroes the values that the mask drops, and scales up the rest.
    void (*drop)(float* values, const DropoutMask& mask, std::size_t row, std::size_t count);

    /// GELU of values plus bias.
    void (*gelu)(const float* values, const float* bias, float* result, std::size_t count);
    void (*geluBackward)(const float* values, const float* bias, const float* gradient,
                         float* result, float* biasSums, std::size_t count);

    /// GELU of the first `count` values, times the next `count`. The backward kernel writes the
    /// gradients of both.
    void (*gatedGelu)(const float* values, float* result, std::size_t count);
    void (*gatedGeluBackward)(const float* values, const float* gradient, float* result,
                              std::size_t count);

    /// LayerNorm: standardises `values` in place, writes them scaled and shifted to `result`, and
    /// returns 1 over their standard deviation.
    float (*normalize)(float* values, const float* gain, const float* shift, float epsilon,
                       float* result, std::size_t count);
    void (*normalizeBackward)(const float* standardised, float inverseDeviation, const float* gain,
                              const float* gradient, float* result, float* gainSums,
                              float* shiftSums, std::size_t count);

    void (*adam)(float* weights, float* means, float* squares, const float* gradient,
                 const AdamStep& step, std::size_t count);
};

} // namespace lathe
