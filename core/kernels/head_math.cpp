#include "kernels/head_math.h"

#include <cmath>
#include <vector>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/head_math.cpp"
#include <hwy/foreach_target.h>

#include "kernels/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace lathe::HWY_NAMESPACE {
namespace {

void readHead(const TypedRows& from, const float* bias, float factor, PaddedMatrix& to)
{
    const std::size_t width = to.columns();
    from.visit([=, &to](const auto* values) HWY_ATTR {
        for (std::size_t row = 0; row < to.rows(); ++row, values += from.stride()) {
            from.prefetch(row, width, width); // the next head's columns
            float* own = to.row(row);
            for (std::size_t i = 0; i < width; i += stride()) {
                Vector value = loadUpTo(values + i, width - i);
                if (bias != nullptr)
                    value = hn::Add(value, loadUpTo(bias + i, width - i));
                store(hn::Mul(value, all(factor)), own + i);
            }
        }
    });
}

void writeHead(const PaddedMatrix& from, float factor, const TypedRows& to, float* sums)
{
    const std::size_t width = from.columns();
    to.visit([=, &from](auto* values) HWY_ATTR {
        for (std::size_t row = 0; row < from.rows(); ++row, values += to.stride()) {
            to.prefetch(row, width, width);
            const float* own = from.row(row);
            for (std::size_t i = 0; i < width; i += stride()) {
                const Vector value = hn::Mul(load(own + i), all(factor));
                storeUpTo(value, values + i, width - i);
                if (sums != nullptr)
                    storeUpTo(hn::Add(loadUpTo(sums + i, width - i), value), sums + i, width - i);
            }
        }
    });
}

void rotateHead(PaddedMatrix& values, const float* rotations, float direction)
{
    const std::size_t half = values.columns() / 2;
    for (std::size_t row = 0; row < values.rows(); ++row, rotations += 2 * half) {
        float* own = values.row(row);
        for (std::size_t i = 0; i < half; i += stride()) {
            const Vector cosine = loadUpTo(rotations + i, half - i);
            const Vector sine = hn::Mul(loadUpTo(rotations + half + i, half - i), all(direction));
            const Vector x = loadUpTo(own + i, half - i);
            const Vector y = loadUpTo(own + half + i, half - i);
            storeUpTo(hn::NegMulAdd(y, sine, hn::Mul(x, cosine)), own + i, half - i);
            storeUpTo(hn::MulAdd(x, sine, hn::Mul(y, cosine)), own + half + i, half - i);
        }
    }
}

void softmax(PaddedMatrix& values, const DropoutMask& mask)
{
    const std::size_t width = values.columns();
    const std::size_t last = (width - 1) / stride() * stride();
    const MaskFactors factors(mask);
    // Each pass ends in a sum across lanes. Other rows keep the processor busy while it waits.
    constexpr std::size_t together = 16;
    std::array<float, together> found{};
    for (std::size_t top = 0; top < values.rows(); top += together) {
        const std::size_t rows = std::min(together, values.rows() - top);
        for (std::size_t row = 0; row < rows; ++row) {
            float* own = values.row(top + row);
            Vector most = hn::IfThenElse(hn::FirstN(Floats(), width - last), load(own + last),
                                         all(-HUGE_VALF));
            store(most, own + last);
            for (std::size_t i = 0; i < last; i += stride())
                most = hn::Max(most, load(own + i));
            found[row] = hn::GetLane(hn::MaxOfLanes(Floats(), most));
        }
        for (std::size_t row = 0; row < rows; ++row) {
            float* own = values.row(top + row);
            const Vector most = all(found[row]);
            Vector sum = all(0);
            for (std::size_t i = 0; i < width; i += stride()) {
                const Vector power = exponential(hn::Sub(load(own + i), most));
                sum = hn::Add(sum, power);
                store(power, own + i);
            }
            found[row] = 1 / total(sum);
        }
        for (std::size_t row = 0; row < rows; ++row) {
            float* own = values.row(top + row);
            const Vector inverse = all(found[row]);
            const std::uint64_t key = mask.probability > 0 ? factors.keyOf(top + row) : 0;
            for (std::size_t i = 0; i < width; i += stride()) {
                const Vector probability = hn::Mul(load(own + i), inverse);
                store(mask.probability > 0 ? hn::Mul(probability, factors.at(key, i)) : probability,
                      own + i);
            }
        }
    }
}

void softmaxBackward(PaddedMatrix& probabilities, PaddedMatrix& gradient, const DropoutMask& mask)
{
    const std::size_t width = probabilities.columns();
    const MaskFactors factors(mask);
    std::vector<float> undropped(probabilities.stride());
    for (std::size_t row = 0; row < probabilities.rows(); ++row) {
        float* own = probabilities.row(row);
        float* given = gradient.row(row);
        const std::uint64_t key = factors.keyOf(row);
        Vector sum = all(0);
        for (std::size_t i = 0; i < width; i += stride()) {
            const Vector factor = factors.at(key, i);
            const Vector probability = load(own + i);
            const Vector before = hn::Mul(load(given + i), factor);
            sum = hn::MulAdd(probability, before, sum);
            store(probability, &undropped[i]);
            store(hn::Mul(probability, factor), own + i);
            store(before, given + i);
        }
        sum = all(total(sum));
        for (std::size_t i = 0; i < width; i += stride())
            store(hn::Mul(load(&undropped[i]), hn::Sub(load(given + i), sum)), given + i);
    }
}

} // namespace

HeadMath headMath()
{
    return {readHead, writeHead, rotateHead, softmax, softmaxBackward};
}

} // namespace lathe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lathe {

HWY_EXPORT(headMath);

const HeadMath& HeadMath::best()
{
    static const HeadMath chosen = HWY_DYNAMIC_DISPATCH(headMath)();
    return chosen;
}

} // namespace lathe
#endif
