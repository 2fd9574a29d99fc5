#include "base/random.h"
#include "kernels/mlp_pass.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace lathe {
namespace {

std::vector<float> drawnValues(std::size_t count, Random& random)
{
    std::vector<float> values(count);
    std::ranges::generate(values, [&] { return static_cast<float>(random.uniform() - 0.5); });
    return values;
}

/// The layers of a 3-17-5-2 network, laid out one after the other in `values`.
std::vector<MlpPass::Layer> layersIn(std::vector<float>& values)
{
    return {
        {values.data(), &values[51]}, {&values[68], &values[153]}, {&values[158], &values[168]}};
}

} // namespace

RC_GTEST_PROP(Dense, SetsAndAddsTheProductOfAnyShapes, ())
{
    const auto size = rc::gen::inRange<std::size_t>(1, 70);
    const std::size_t rows = *size;
    const std::size_t inner = *size;
    const std::size_t columns = *size;
    Random random{*rc::gen::arbitrary<int>()};
    const std::vector<float> values = drawnValues(rows * inner, random);
    const bool transposed = random.chance(0.5);
    const StridedMatrix left{values.data(), rows, inner, transposed ? 1 : inner,
                             transposed ? rows : 1};
    PaddedMatrix right(inner, columns);
    PaddedMatrix product(rows, columns);
    for (std::size_t k = 0; k < inner; ++k)
        std::ranges::copy(drawnValues(columns, random), right.row(k));
    addProduct(left, right, product);
    setProduct(left, right, product);
    addProduct(left, right, product);
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
        double sum = 0;
        for (std::size_t k = 0; k < inner; ++k)
            sum += values[cell / columns * left.rowStep + k * left.columnStep] *
                   right.row(k)[cell % columns];
        RC_ASSERT(std::abs(product.row(cell / columns)[cell % columns] - 2 * sum) < 1e-4);
    }
}

RC_GTEST_PROP(Dense, TransposesOverWhatWasThere, ())
{
    const auto rows = *rc::gen::inRange<std::size_t>(1, 40);
    const auto columns = *rc::gen::inRange<std::size_t>(1, 40);
    Random random{*rc::gen::arbitrary<int>()};
    PaddedMatrix matrix(rows, columns);
    for (std::size_t row = 0; row < rows; ++row)
        std::ranges::copy(drawnValues(columns, random), matrix.row(row));
    PaddedMatrix result(columns, 40);
    std::fill_n(result.row(0), columns * result.stride(), NAN);
    transpose(matrix, result);
    RC_ASSERT(result.columns() == rows);
    for (std::size_t column = 0; column < columns; ++column) {
        for (std::size_t row = 0; row < rows || row % 16 != 0; ++row)
            RC_ASSERT(result.row(column)[row] == (row < rows ? matrix.row(row)[column] : 0));
    }
}

TEST(MlpPass, ItsGradientIsTheSlopeOfItsLossWithDropoutToo)
{
    Random random{1};
    std::vector<float> weights = drawnValues(170, random);
    const std::vector<float> inputs = drawnValues(900, random);
    std::vector<MlpPass::Row> rows;
    for (std::size_t i = 0; i < 300; ++i)
        rows.push_back({&inputs[3 * i], i % 3 == 0 ? 1 : 0, i % 2 == 0 ? 0.01F : 0.002F, i});
    MlpPass pass({3, 17, 5, 2}, 0.4);
    EXPECT_NE(pass.run(layersIn(weights), rows),
              MlpPass({3, 17, 5, 2}, 0).run(layersIn(weights), rows));
    std::vector<float> gradients(weights.size());
    pass.addGradientsTo(layersIn(gradients));
    EXPECT_GT(std::ranges::max(gradients), 0.05);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const auto lossAt = [&](float shift) {
            std::vector<float> moved = weights;
            moved[i] += shift;
            return pass.run(layersIn(moved), rows);
        };
        EXPECT_NEAR(gradients[i], (lossAt(1e-3F) - lossAt(-1e-3F)) / 2e-3, 2e-3) << i;
    }
}

} // namespace lathe
