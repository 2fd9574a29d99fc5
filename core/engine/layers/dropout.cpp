#include "engine/layers/dropout.h"

#include "base/random.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>

namespace lathe {
namespace {

constexpr std::int64_t maskBlock = 4096;
constexpr double maskLevels = 65536; // each value takes 16 random bits

/// Draws a dropout mask in parallel, with a generator for each block. LibTorch draws a CPU mask on
/// one thread, a value at a time, which costs a tenth of a training step.
at::Tensor drawMask(at::IntArrayRef shape, double probability)
{
    const std::int64_t key = drawDropoutKey();
    const auto limit = static_cast<std::uint16_t>(std::lround(probability * maskLevels));
    const auto scale = static_cast<float>(maskLevels / (maskLevels - limit));

    at::Tensor mask = at::empty(shape, at::kFloat);
    float* values = mask.mutable_data_ptr<float>();
    const std::int64_t count = mask.numel();
    at::parallel_for(0, (count + maskBlock - 1) / maskBlock, 8, [&](auto first, auto last) {
        std::array<std::uint64_t, maskBlock / 4> words{};
        for (std::int64_t block = first; block < last; ++block) {
            std::ranges::generate(
                words, [random = Random{key, block}]() mutable { return random.next(); });
            const auto draws = std::bit_cast<std::array<std::uint16_t, maskBlock>>(words);
            std::array<float, maskBlock> factors; // of fixed size, so that the loop is vectorised
            for (std::size_t i = 0; i < factors.size(); ++i)
                factors[i] = scale * static_cast<float>(draws[i] >= limit);
            std::copy_n(factors.begin(), std::min(maskBlock, count - block * maskBlock),
                        values + block * maskBlock);
        }
    });
    return mask;
}

} // namespace

std::int64_t drawDropoutKey()
{
    const at::Generator& generator = at::detail::getDefaultCPUGenerator();
    return static_cast<std::int64_t>(generator.get<at::CPUGeneratorImpl>()->random64());
}

at::Tensor applyDropout(const at::Tensor& values, double probability)
{
    if (probability == 0 || !values.is_cpu())
        return at::dropout(values, probability, true);
    return values * drawMask(values.sizes(), probability).to(values.scalar_type());
}

} // namespace lathe
