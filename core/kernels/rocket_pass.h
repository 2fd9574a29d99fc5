#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace lathe {

/// One of MiniRocket's fixed convolutions (Dempster, Schmidt and Webb, 2021). It has nine taps:
/// three of weight 2 and six of weight -1.
struct RocketKernel {
    static constexpr std::size_t patterns = 84; ///< the ways to pick three taps of nine
    static constexpr std::size_t mostChannels = 9;
    static constexpr std::size_t biasCount = 4;
    /// For each bias: the fraction of outputs above it, then their mean excess over it.
    static constexpr std::size_t features = 2 * biasCount;

    /// The taps and padding of a model's kernel number `index`.
    static RocketKernel number(std::size_t index);

    std::array<std::size_t, 3> taps{};
    bool isPadded = true; ///< otherwise it has outputs only where it fits, if it fits anywhere
    std::size_t dilation = 1;
    std::vector<std::size_t> channels; ///< it reads their sum
    std::array<float, biasCount> biases{};
};

/// Runs kernels over one sequence. It only adds and subtracts, in a fixed order, so that the
/// outputs are the same on every processor and in the exported script.
class RocketPass {
public:
    /// `frames` is [steps, width]. No kernel may have a dilation above `mostDilation`.
    RocketPass(std::span<const float> frames, std::size_t width, std::size_t mostDilation);

    /// The outputs at every step, with zeros as padding. The next call overwrites them.
    std::span<float> outputs(const RocketKernel& kernel);
    /// Writes RocketKernel::features values for each kernel.
    void writeFeatures(std::span<const RocketKernel> kernels, float* features);

private:
    std::size_t m_steps;
    std::size_t m_margin;          ///< zeros before and after each channel
    std::vector<float> m_channels; ///< one after another, and then room for a sum of them
    std::vector<float> m_outputs;
};

} // namespace lathe
