#pragma once

#include <cstddef>
#include <cstdint>

namespace lathe {

/// Which values are dropped. Each one's fate is a hash of the key, its row and its column, so a
/// backward pass draws the mask again instead of keeping it.
struct DropoutMask {
    double share = 0;
    std::int64_t key = 0;
};

/// The numbers of one AdamW update.
struct AdamStep {
    float beta1;
    float beta2;
    float epsilon;
    float kept;         ///< of a weight, after its decay
    float stepSize;     ///< the rate over the mean's bias correction
    float squareFactor; ///< 1 over the root of the square's bias correction
    float gradientFactor;
};

/// Passes over one row of fp32 values, with the widest vectors that the processor has. Except in
/// the two conversions, `count` must be a multiple of `lanes`. Sums are added to what is there.
struct RowMath {
    static constexpr std::size_t lanes = 16;

    static const RowMath& best();

    void (*fromBf16)(const std::uint16_t* values, float* wide, std::size_t count);
    /// To the nearest, and to even on a tie.
    void (*toBf16)(const float* values, std::uint16_t* narrow, std::size_t count);
    /// To -127..127. Gives what 1 stands for.
    float (*toInt8)(const float* values, std::int8_t* narrow, std::size_t count);
    void (*fromInt32)(const std::int32_t* sums, float factor, const float* factors, float* wide,
                      std::size_t count);

    /// Zeroes some values and scales up the rest.
    void (*drop)(float* values, const DropoutMask& mask, std::size_t row, std::size_t count);

    /// GELU of values plus bias.
    void (*gelu)(const float* values, const float* bias, float* result, std::size_t count);
    void (*geluBackward)(const float* values, const float* bias, const float* gradient,
                         float* result, float* biasSums, std::size_t count);

    /// Standardises `values` in place, writes them scaled and shifted to `result`, and gives 1 over
    /// their deviation.
    float (*normalize)(float* values, const float* gain, const float* shift, float epsilon,
                       float* result, std::size_t count);
    void (*normalizeBackward)(const float* standardised, float inverseDeviation, const float* gain,
                              const float* gradient, float* result, float* gainSums,
                              float* shiftSums, std::size_t count);

    void (*adam)(float* weights, float* means, float* squares, const float* gradient,
                 const AdamStep& step, std::size_t count);
};

} // namespace lathe
