#include "kernels/rocket_pass.h"

#include "kernels/dense.h"

#include <algorithm>
#include <cmath>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/rocket_pass.cpp"
#include <hwy/foreach_target.h>

#include "kernels/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace lathe::HWY_NAMESPACE {

/// `first` is where the first tap of the first output reads. Whole vectors are read and written.
void convolveNine(const float* first, std::size_t dilation, const std::array<std::size_t, 3>& taps,
                  float* outputs, std::size_t count)
{
    const std::array heavy{taps[0] * dilation, taps[1] * dilation, taps[2] * dilation};
    for (std::size_t i = 0; i < count; i += stride(), first += stride()) {
        Vector sum = load(first);
        HWY_UNROLL(8)
        for (std::size_t tap = 1; tap < 9; ++tap)
            sum = hn::Add(sum, load(first + tap * dilation));
        const Vector three = hn::Add(hn::Add(load(first + heavy[0]), load(first + heavy[1])),
                                     load(first + heavy[2]));
        store(hn::Sub(hn::Add(hn::Add(three, three), three), sum), outputs + i);
    }
}

/// It reads whole vectors, so `outputs` must go on with values below every bias.
void poolAbove(const float* outputs, std::size_t count, const RocketKernel& kernel, float* features)
{
    for (const float bias : kernel.biases) {
        const Vector level = all(bias);
        std::size_t above = 0;
        Vector excess = all(0);
        for (std::size_t i = 0; i < count; i += stride()) {
            const Vector over = hn::Sub(load(outputs + i), level);
            above += hn::CountTrue(Floats(), hn::Gt(over, all(0)));
            excess = hn::Add(excess, hn::Max(over, all(0)));
        }
        features[0] = static_cast<float>(above) / static_cast<float>(count);
        features[RocketKernel::biasCount] =
            total(excess) / static_cast<float>(std::max<std::size_t>(1, above));
        ++features;
    }
}

} // namespace lathe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lathe {

HWY_EXPORT(convolveNine);
HWY_EXPORT(poolAbove);

RocketKernel RocketKernel::number(std::size_t index)
{
    static const auto allTaps = [] {
        std::vector<std::array<std::size_t, 3>> all;
        for (std::size_t digits = 0; digits < 729; ++digits) {
            const std::array drawn{digits / 81, digits / 9 % 9, digits % 9};
            if (drawn[0] < drawn[1] && drawn[1] < drawn[2])
                all.push_back(drawn);
        }
        return all;
    }();
    return {.taps = allTaps[index % patterns], .isPadded = (index + index / patterns) % 2 == 0};
}

RocketPass::RocketPass(std::span<const float> frames, std::size_t width, std::size_t mostDilation)
    : m_steps(frames.size() / width),
      m_margin(4 * std::min(mostDilation, m_steps) + RowMath::lanes),
      m_channels((width + 1) * (m_margin + m_steps) + m_margin), m_outputs(m_steps + RowMath::lanes)
{
    for (std::size_t i = 0; i < frames.size(); ++i)
        m_channels[i % width * (m_margin + m_steps) + m_margin + i / width] = frames[i];
}

std::span<float> RocketPass::outputs(const RocketKernel& kernel)
{
    const auto channel = [&](std::size_t index) {
        return &m_channels[kernel.channels[index] * (m_margin + m_steps) + m_margin];
    };
    float* input = channel(0);
    if (kernel.channels.size() > 1) {
        input = &m_channels[m_channels.size() - m_margin - m_steps];
        // Whole vectors are faster, and what they take from the margins is zero.
        const std::size_t count = (m_steps + RowMath::lanes - 1) / RowMath::lanes * RowMath::lanes;
        std::copy_n(channel(0), count, input);
        for (std::size_t index = 1; index < kernel.channels.size(); ++index)
            addValues(input, channel(index), count);
    }
    const std::size_t dilation = std::min(kernel.dilation, m_steps); // any more also reads zeros
    HWY_DYNAMIC_DISPATCH(convolveNine)
    (input - 4 * dilation, dilation, kernel.taps, m_outputs.data(), m_steps);
    return {m_outputs.data(), m_steps};
}

void RocketPass::writeFeatures(std::span<const RocketKernel> kernels, float* features)
{
    for (const RocketKernel& kernel : kernels) {
        const std::size_t edge =
            kernel.isPadded || m_steps <= 8 * kernel.dilation ? 0 : 4 * kernel.dilation;
        float* first = outputs(kernel).data() + edge;
        const std::size_t count = m_steps - 2 * edge;
        std::fill_n(first + count, RowMath::lanes, -HUGE_VALF);
        HWY_DYNAMIC_DISPATCH(poolAbove)(first, count, kernel, features);
        features += RocketKernel::features;
    }
}

} // namespace lathe
#endif
