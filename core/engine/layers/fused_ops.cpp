#include "engine/layers/fused_ops.h"

#include "engine/layers/tensor_rows.h"
#include "kernels/dense.h"

#include <torch/csrc/autograd/custom_function.h>

namespace lathe {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

/// Writes GELU(product + bias) into `result`, which may be `product` itself.
at::Tensor writeGelu(const at::Tensor& product, const at::Tensor& bias, const at::Tensor& result)
{
    const std::int64_t width = product.size(1);
    inChunks(product.size(0), [&](std::int64_t, std::int64_t row, std::int64_t end) {
        std::vector<float> spare(width);
        for (const TypedRows from = rowsOf(product), to = rowsOf(result); row < end; ++row) {
            float* own = to.roomFor(row, spare.data());
            RowMath::best().gelu(from.view(row, spare.data(), width), floatsAt(bias), own, width);
            to.write(row, own, width);
        }
    });
    return result;
}

struct BiasedGelu : torch::autograd::Function<BiasedGelu> {
    static at::Tensor forward(AutogradContext* context, const at::Tensor& product,
                              const at::Tensor& bias)
    {
        context->save_for_backward({product, bias});
        return writeGelu(product, bias, at::empty_like(product));
    }

    static variable_list backward(AutogradContext* context, const variable_list& gradients)
    {
        const variable_list saved = context->get_saved_variables();
        const at::Tensor given = gradients[0].contiguous();
        const at::Tensor result = at::empty_like(given);
        const std::int64_t width = given.size(1);
        const at::Tensor sums = sumsForChunks(width);
        inChunks(given.size(0), [&](std::int64_t chunk, std::int64_t row, std::int64_t end) {
            std::vector<float> spare(2 * width);
            for (const TypedRows from = rowsOf(saved[0]), after = rowsOf(given),
                                 to = rowsOf(result);
                 row < end; ++row) {
                float* own = to.roomFor(row, spare.data());
                RowMath::best().geluBackward(
                    from.view(row, &spare[width], width), floatsAt(saved[1]),
                    after.view(row, spare.data(), width), own, floatsAt(sums, chunk), width);
                to.write(row, own, width);
            }
        });
        return {result, sums.sum(0)};
    }
};

struct GatedGelu : torch::autograd::Function<GatedGelu> {
    static at::Tensor forward(AutogradContext* context, const at::Tensor& product)
    {
        context->save_for_backward({product});
        const std::int64_t width = product.size(1) / 2;
        at::Tensor result = at::empty({product.size(0), width}, product.options());
        inChunks(product.size(0), [&](std::int64_t, std::int64_t row, std::int64_t end) {
            std::vector<float> spare(3 * width);
            for (const TypedRows from = rowsOf(product), to = rowsOf(result); row < end; ++row) {
                float* own = to.roomFor(row, spare.data());
                RowMath::best().gatedGelu(from.view(row, &spare[width], 2 * width), own, width);
                to.write(row, own, width);
            }
        });
        return result;
    }

    static variable_list backward(AutogradContext* context, const variable_list& gradients)
    {
        const at::Tensor product = context->get_saved_variables()[0];
        const at::Tensor given = gradients[0].contiguous();
        const at::Tensor result = at::empty_like(product);
        const std::int64_t width = given.size(1);
        inChunks(given.size(0), [&](std::int64_t, std::int64_t row, std::int64_t end) {
            std::vector<float> spare(5 * width);
            for (const TypedRows from = rowsOf(product), after = rowsOf(given), to = rowsOf(result);
                 row < end; ++row) {
                float* own = to.roomFor(row, spare.data());
                RowMath::best().gatedGeluBackward(from.view(row, &spare[2 * width], 2 * width),
                                                  after.view(row, &spare[4 * width], width), own,
                                                  width);
                to.write(row, own, 2 * width);
            }
        });
        return {result};
    }
};

struct AddAndNormalize : torch::autograd::Function<AddAndNormalize> {
    static at::Tensor forward(AutogradContext* context, const at::Tensor& product,
                              const at::Tensor& residual, const at::Tensor& bias,
                              const at::Tensor& gain, const at::Tensor& shift, double epsilon,
                              double dropout, bool keeps)
    {
        const std::int64_t width = residual.size(1);
        const DropoutMask mask = drawnMask(dropout);
        at::Tensor result = at::empty_like(residual);
        const at::Tensor standardised = keeps ? at::empty_like(residual) : result;
        const at::Tensor inverses = at::empty({residual.size(0)}, at::kFloat);
        inChunks(residual.size(0), [&](std::int64_t, std::int64_t row, std::int64_t end) {
            const FloatRows sums(standardised), residuals(residual), results(result),
                inverse(inverses);
            const float *biases = floatsAt(bias), *gains = floatsAt(gain),
                        *shifts = floatsAt(shift);
            for (const TypedRows from = rowsOf(product); row < end; ++row) {
                float* sum = sums[row];
                from.read(row, sum, width);
                addValues(sum, biases, width);
                RowMath::best().drop(sum, mask, row, width);
                addValues(sum, residuals[row], width);
                *inverse[row] = RowMath::best().normalize(
                    sum, gains, shifts, static_cast<float>(epsilon), results[row], width);
            }
        });
        context->save_for_backward({standardised, inverses, gain});
        context->saved_data = {
            {"probability", mask.probability}, {"key", mask.key}, {"type", product.scalar_type()}};
        return result;
    }

    static variable_list backward(AutogradContext* context, const variable_list& gradients)
    {
        const variable_list saved = context->get_saved_variables();
        const DropoutMask mask{context->saved_data["probability"].toDouble(),
                               context->saved_data["key"].toInt()};
        const at::Tensor given = gradients[0].contiguous();
        const std::int64_t width = given.size(1);
        const at::Tensor ofResidual = at::empty_like(given);
        const at::Tensor ofProduct =
            at::empty_like(given, context->saved_data["type"].toScalarType());
        const at::Tensor sums = sumsForChunks(3 * width);
        inChunks(given.size(0), [&](std::int64_t chunk, std::int64_t row, std::int64_t end) {
            std::vector<float> spare(width);
            float* own = floatsAt(sums, chunk);
            const FloatRows standardised(saved[0]), inverses(saved[1]), after(given),
                before(ofResidual);
            const float* gains = floatsAt(saved[2]);
            for (const TypedRows to = rowsOf(ofProduct); row < end; ++row) {
                RowMath::best().normalizeBackward(standardised[row], *inverses[row], gains,
                                                  after[row], before[row], own + width,
                                                  own + 2 * width, width);
                float* dropped = to.roomFor(row, spare.data());
                std::copy_n(before[row], width, dropped);
                RowMath::best().drop(dropped, mask, row, width);
                addValues(own, dropped, width);
                to.write(row, dropped, width);
            }
        });
        const variable_list parts = sums.sum(0).chunk(3);
        return {ofProduct, ofResidual, parts[0], parts[1], parts[2], {}, {}, {}};
    }
};

} // namespace

at::Tensor biasedGelu(const at::Tensor& product, const at::Tensor& bias)
{
    return c10::GradMode::is_enabled() ? BiasedGelu::apply(product, bias)
                                       : writeGelu(product, bias, product);
}

at::Tensor gatedGelu(const at::Tensor& product)
{
    return GatedGelu::apply(product);
}

at::Tensor addAndNormalize(const at::Tensor& product, const at::Tensor& residual,
                           const ResidualNorm& norm)
{
    return AddAndNormalize::apply(product, residual, norm.bias, norm.gain, norm.shift, norm.epsilon,
                                  norm.dropout, c10::GradMode::is_enabled());
}

} // namespace lathe
