#include "base/random.h"
#include "kernels/attention_head.h"
#include "kernels/head_math.h"
#include <bit>
#include <cmath>
#include <gtest/gtest.h>
#include <numeric>
#include <rapidcheck/gtest.h>

namespace lathe {
namespace {

using Singles = std::vector<float>;
using Doubles = std::vector<double>;

Singles drawnSingles(std::size_t count, double reach, Random& random)
{
    Singles values(count);
    std::ranges::generate(values,
                          [&] { return static_cast<float>(reach * (2 * random.uniform() - 1)); });
    return values;
}

std::size_t someVectors()
{
    return RowMath::lanes * *rc::gen::inRange<std::size_t>(1, 5);
}

void requireNear(const Singles& found, const Doubles& expected, double tolerance)
{
    for (std::size_t i = 0; i < expected.size(); ++i)
        RC_ASSERT(std::abs(found.at(i) - expected[i]) <= tolerance * (1 + std::abs(expected[i])));
}

/// The gradient at `at` of the weighted sum of `plain`'s outputs, by central differences.
Doubles numericGradient(const std::function<Doubles(const Doubles&)>& plain, const Singles& at,
                        const Singles& weights)
{
    Doubles gradient(at.size());
    for (std::size_t i = 0; i < at.size(); ++i) {
        for (const double step : {1e-5, -1e-5}) {
            Doubles moved(at.begin(), at.end());
            moved[i] += step;
            const Doubles result = plain(moved);
            gradient[i] +=
                std::inner_product(result.begin(), result.end(), weights.begin(), 0.0) / (2 * step);
        }
    }
    return gradient;
}

RC_GTEST_PROP(RowMath, GeluIsThePlainOne, (std::int64_t seed))
{
    Random random{seed};
    const std::size_t count = someVectors();
    const Singles values = drawnSingles(count, *rc::gen::element(2, 30), random);
    const Singles bias = drawnSingles(count, 1, random);
    const Singles gradient = drawnSingles(count, 1, random);
    const auto plain = [&](Doubles x) {
        for (std::size_t i = 0; i < count; ++i)
            x[i] = (x[i] + bias[i]) * std::erfc(-(x[i] + bias[i]) / std::sqrt(2)) / 2;
        return x;
    };
    Singles result(count);
    Singles sums(count);
    RowMath::best().gelu(values.data(), bias.data(), result.data(), count);
    requireNear(result, plain({values.begin(), values.end()}), 1e-6);
    RowMath::best().geluBackward(values.data(), bias.data(), gradient.data(), result.data(),
                                 sums.data(), count);
    requireNear(result, numericGradient(plain, values, gradient), 2e-6);
    RC_ASSERT(sums == result);
}

RC_GTEST_PROP(RowMath, TheNormIsThePlainOne, (std::int64_t seed))
{
    Random random{seed};
    const std::size_t count = someVectors();
    const Singles values = drawnSingles(count, 5, random);
    const Singles gain = drawnSingles(count, 2, random);
    const Singles gradient = drawnSingles(count, 1, random);
    const auto plain = [&](Doubles x) {
        const auto size = static_cast<double>(count);
        const double mean = std::accumulate(x.begin(), x.end(), 0.0) / size;
        const double variance =
            std::inner_product(x.begin(), x.end(), x.begin(), 0.0) / size - mean * mean;
        for (std::size_t i = 0; i < count; ++i)
            x[i] = ((x[i] - mean) / std::sqrt(variance + 0.125) + 1) * gain[i];
        return x;
    };
    Singles standardised = values;
    Singles result(count);
    Singles gainSums(count);
    Singles shiftSums(count);
    const float inverse = RowMath::best().normalize(standardised.data(), gain.data(), gain.data(),
                                                    0.125, result.data(), count);
    requireNear(result, plain({values.begin(), values.end()}), 1e-5);
    RowMath::best().normalizeBackward(standardised.data(), inverse, gain.data(), gradient.data(),
                                      result.data(), gainSums.data(), shiftSums.data(), count);
    requireNear(result, numericGradient(plain, values, gradient), 1e-5);
    RC_ASSERT(shiftSums == gradient);
    RC_ASSERT(gainSums.back() == gradient.back() * standardised.back());
}

RC_GTEST_PROP(RowMath, NarrowNumbersAreTheNearest, (std::int64_t seed))
{
    Random random{seed};
    const std::size_t count = someVectors();
    const Singles values = drawnSingles(count + 3, 100, random);
    std::vector<std::uint16_t> halves(values.size());
    Singles back(values.size());
    RowMath::best().toBf16(values.data(), halves.data(), values.size());
    RowMath::best().fromBf16(halves.data(), back.data(), values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double unit = std::exp2(std::ilogb(values[i]) - 7);
        RC_ASSERT(back[i] == std::nearbyint(values[i] / unit) * unit);
    }

    std::vector<std::int8_t> bytes(count);
    const float unit = RowMath::best().toInt8(values.data(), bytes.data(), count);
    const std::vector<std::int32_t> whole(bytes.begin(), bytes.end());
    RowMath::best().fromInt32(whole.data(), unit / 2, Singles(count, 2).data(), back.data(), count);
    RC_ASSERT(std::max(std::ranges::max(whole), -std::ranges::min(whole)) == 127);
    for (std::size_t i = 0; i < count; ++i)
        RC_ASSERT(std::abs(back[i] - values[i]) <= 0.501 * unit);
}

TEST(RowMath, DropoutKeepsItsProbabilityWhateverTheNeighboursAre)
{
    constexpr std::size_t side = 512;
    Singles values(side * side, 1);
    for (std::size_t row = 0; row < side; ++row)
        RowMath::best().drop(&values[row * side], {0.25, 7}, row, side);
    for (const std::size_t gap : {std::size_t{0}, std::size_t{1}, RowMath::lanes, side}) {
        double both = 0;
        for (std::size_t i = gap; i < values.size(); ++i)
            both += values[i] == 0 && values[i - gap] == 0 ? 1 : 0;
        EXPECT_NEAR(both / (side * side), gap == 0 ? 0.25 : 0.0625, 0.003);
    }
    EXPECT_FLOAT_EQ(std::ranges::max(values), 1 / 0.75F);
}

RC_GTEST_PROP(HeadMath, MovesRowsOfAnyWidthAndTypeAndLeavesTheirNeighbours, (bool isBf16))
{
    Random random{*rc::gen::arbitrary<int>()};
    const auto rows = *rc::gen::inRange<std::size_t>(1, 5);
    const auto width = *rc::gen::inRange<std::size_t>(1, 40);
    const std::size_t stride = width + 2;
    Singles storage(rows * stride);
    const TypedRows all(storage.data(), stride, isBf16);
    // Small whole numbers, which bf16 holds exactly.
    Singles expected(rows * stride);
    std::ranges::generate(expected, [&] { return static_cast<float>(random.below(100)); });
    for (std::size_t row = 0; row < rows; ++row)
        all.write(row, &expected[row * stride], stride);
    Singles bias(width);
    std::iota(bias.begin(), bias.end(), 1.0F);

    PaddedMatrix head(rows, width);
    Singles sums(stride, 1);
    HeadMath::best().read(all.from(0, 1), bias.data(), 4, head);
    HeadMath::best().write(head, 0.5, all.from(0, 1), &sums[1]);

    Singles found(rows * stride);
    Singles expectedSums(stride, 1);
    for (std::size_t row = 0; row < rows; ++row) {
        all.read(row, &found[row * stride], stride);
        for (std::size_t column = 1; column <= width; ++column) {
            float& value = expected[row * stride + column];
            value = 2 * (value + bias[column - 1]);
            expectedSums[column] += value;
        }
    }
    RC_ASSERT(found == expected);
    RC_ASSERT(sums == expectedSums);
}

/// Reference attention. `inputs` has each token's query, key and value side by side.
Doubles plainAttention(const Doubles& inputs, const Singles& bias,
                       const AttentionHead::Sequence& sequence)
{
    const std::size_t width = bias.size() / 3;
    const auto input = [&](std::size_t token, std::size_t part, std::size_t column) {
        return inputs[(3 * token + part) * width + column] + bias[part * width + column];
    };
    Doubles result(sequence.queries * width);
    for (std::size_t query = 0; query < sequence.queries; ++query) {
        Doubles attention(sequence.length);
        for (std::size_t key = 0; key < attention.size(); ++key) {
            for (std::size_t column = 0; column < width; ++column)
                attention[key] +=
                    input(query, 0, column) * input(key, 1, column) / std::sqrt(width);
            attention[key] = std::exp(attention[key]);
        }
        const double sum = std::accumulate(attention.begin(), attention.end(), 0.0);
        Singles kept(2 * RowMath::lanes, 1);
        RowMath::best().drop(kept.data(), sequence.dropout, query, kept.size());
        for (std::size_t at = 0; at < sequence.length * width; ++at)
            result[query * width + at % width] +=
                attention[at / width] / sum * kept[at / width] * input(at / width, 2, at % width);
    }
    return result;
}

RC_GTEST_PROP(AttentionHead, IsThePlainOneWithDropoutToo, (std::int64_t seed))
{
    Random random{seed};
    const auto length = *rc::gen::inRange<std::size_t>(1, 20);
    const auto width = *rc::gen::inRange<std::size_t>(1, 4);
    const std::size_t queries = *rc::gen::element(std::size_t{1}, length);
    Singles inputs = drawnSingles(length * 3 * width, 2, random);
    const Singles bias = drawnSingles(3 * width, 1, random);
    Singles gradient = drawnSingles(queries * width, 1, random);
    const auto partsOf = [&](Singles& values) {
        const TypedRows rows(values.data(), 3 * width, false);
        return std::array{rows, rows.from(0, width), rows.from(0, 2 * width)};
    };
    const AttentionHead::Sequence sequence{partsOf(inputs),
                                           {bias.data(), &bias[width], &bias[2 * width]},
                                           queries,
                                           length,
                                           {*rc::gen::element(0.0, 0.3), seed}};
    const auto plain = [&](const Doubles& moved) { return plainAttention(moved, bias, sequence); };

    // Stale buffer contents from a longer sequence must not affect the result.
    AttentionHead head(width, 40);
    Singles spoilt(40 * 3 * width, NAN);
    Singles unread(bias.size());
    head.backward({partsOf(spoilt), sequence.biases, 40, 40, {}}, partsOf(spoilt)[0],
                  partsOf(spoilt), {unread.data(), unread.data(), unread.data()}, {});

    Singles result(queries * width);
    head.forward(sequence, {result.data(), width, false});
    requireNear(result, plain({inputs.begin(), inputs.end()}), 1e-5);

    Singles ofInputs(inputs.size());
    Singles ofBias(bias.size());
    head.backward(sequence, {gradient.data(), width, false}, partsOf(ofInputs),
                  {ofBias.data(), &ofBias[width], &ofBias[2 * width]}, {});
    const Doubles expected = numericGradient(plain, inputs, gradient);
    requireNear(ofInputs, expected, 1e-4);
    Doubles sums(bias.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        sums[i % sums.size()] += expected[i];
    requireNear(ofBias, sums, 1e-4);
}

} // namespace

} // namespace lathe
