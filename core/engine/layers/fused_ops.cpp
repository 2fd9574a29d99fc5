#include "engine/layers/fused_ops.h"
#include "base/random.h"
#include "engine/layers/dropout.h"
#include "kernels/attention_head.h"
#include <ATen/Parallel.h>
#include <torch/csrc/autograd/custom_function.h>

namespace lathe {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

TypedRows rowsOf(const at::Tensor& matrix)
{
    return {matrix.data_ptr(), static_cast<std::size_t>(matrix.stride(0)),
            matrix.scalar_type() == at::kBFloat16};
}

/// The rows of an fp32 tensor. Asking a tensor for its data costs as much as a short row's
/// arithmetic.
class FloatRows {
public:
    explicit FloatRows(const at::Tensor& tensor)
        : m_values(static_cast<float*>(tensor.data_ptr())), m_stride(tensor.stride(0))
    {
    }

    float* operator[](std::int64_t row) const { return m_values + row * m_stride; }

private:
    float* m_values;
    std::int64_t m_stride;
};

float* floatsAt(const at::Tensor& tensor, std::int64_t row = 0)
{
    return FloatRows(tensor)[row];
}

DropoutMask drawnMask(double probability)
{
    return {probability, probability > 0 ? drawDropoutKey() : 0};
}

/// Splits the rows into one chunk per thread, and calls `work(chunk, firstRow, endRow)`. Callers
/// keep partial sums for each chunk and add them in order, so that results are deterministic.
template <typename Work>
void inChunks(std::int64_t rows, Work work)
{
    const std::int64_t count = at::in_parallel_region() ? 1 : at::get_num_threads();
    at::parallel_for(0, count, 1, [&](std::int64_t first, std::int64_t end) {
        for (std::int64_t chunk = first; chunk < end; ++chunk)
            work(chunk, rows * chunk / count, rows * (chunk + 1) / count);
    });
}

at::Tensor sumsForChunks(std::int64_t width)
{
    return at::zeros({at::get_num_threads(), width}, at::kFloat);
}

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

/// The attention of one batch, as tasks of one head and one sequence, divided among the threads.
struct AttentionWork {
    at::Tensor projections;
    at::Tensor firstQueries; ///< may be undefined
    at::Tensor bias;
    at::Tensor bounds;
    std::int64_t heads;
    std::int64_t longest;
    DropoutMask mask;

    /// Where one head of one sequence lies.
    struct Place {
        std::size_t token;
        std::size_t query;
        std::size_t column;
    };

    std::int64_t width() const { return bias.size(0) / 3; }

    /// The query, key and value rows of one head, in the input tensors or in their gradients.
    AttentionHead::Three<TypedRows> partsOf(const at::Tensor& all, const at::Tensor& first,
                                            const Place& place) const
    {
        const TypedRows keys =
            rowsOf(all).from(place.token, all.size(1) - 2 * width() + place.column);
        return {rowsOf(first.defined() ? first : all).from(place.query, place.column), keys,
                keys.from(0, width())};
    }

    template <typename Visit>
    void forEach(Visit visit) const
    {
        const std::int64_t headSize = width() / heads;
        const std::int64_t sequences = bounds.size(0) - 1;
        const std::int32_t* starts = bounds.const_data_ptr<std::int32_t>();
        // Each thread gets about the same number of tokens, and does a sequence's heads one after
        // another while it is in cache.
        inChunks(heads * starts[sequences],
                 [&](std::int64_t chunk, std::int64_t first, std::int64_t end) {
                     AttentionHead head(headSize, longest);
                     for (std::int64_t task = 0; task < heads * sequences; ++task) {
                         const std::int64_t sequence = task / heads;
                         const std::int64_t before =
                             heads * starts[sequence] +
                             task % heads * (starts[sequence + 1] - starts[sequence]);
                         if (before < first || before >= end)
                             continue;
                         const std::size_t token = starts[sequence];
                         const std::size_t length = starts[sequence + 1] - token;
                         const Place place{token, firstQueries.defined() ? sequence : token,
                                           static_cast<std::size_t>(task % heads * headSize)};
                         const float* own = floatsAt(bias) + place.column;
                         const auto key = static_cast<std::int64_t>(Random{mask.key, task}.next());
                         visit(head,
                               AttentionHead::Sequence{partsOf(projections, firstQueries, place),
                                                       {own, own + width(), own + 2 * width()},
                                                       firstQueries.defined() ? 1 : length,
                                                       length,
                                                       {mask.probability, key}},
                               place, chunk);
                     }
                 });
    }
};

struct CpuAttention : torch::autograd::Function<CpuAttention> {
    static at::Tensor forward(AutogradContext* context, const at::Tensor& projections,
                              const at::Tensor& bias, const std::optional<at::Tensor>& firstQueries,
                              const AttentionWork* work)
    {
        at::Tensor result = at::empty({firstQueries.value_or(projections).size(0), work->width()},
                                      projections.options());
        work->forEach(
            [&](AttentionHead& head, const auto& sequence, const auto& place, std::int64_t) {
                head.forward(sequence, rowsOf(result).from(place.query, place.column));
            });
        context->save_for_backward({projections, work->firstQueries, bias, work->bounds});
        context->saved_data = {{"heads", work->heads},
                               {"longest", work->longest},
                               {"probability", work->mask.probability},
                               {"key", work->mask.key}};
        return result;
    }

    static variable_list backward(AutogradContext* context, const variable_list& gradients)
    {
        const variable_list saved = context->get_saved_variables();
        auto& kept = context->saved_data;
        const AttentionWork work{saved[0],
                                 saved[1],
                                 saved[2],
                                 saved[3],
                                 kept["heads"].toInt(),
                                 kept["longest"].toInt(),
                                 {kept["probability"].toDouble(), kept["key"].toInt()}};
        const at::Tensor given = gradients[0].contiguous();
        const at::Tensor ofProjections = at::empty_like(work.projections);
        const at::Tensor ofQueries =
            work.firstQueries.defined() ? at::empty_like(work.firstQueries) : at::Tensor();
        const at::Tensor sums = sumsForChunks(3 * work.width());
        work.forEach(
            [&](AttentionHead& head, const auto& sequence, const auto& place, std::int64_t chunk) {
                float* own = floatsAt(sums, chunk) + place.column;
                head.backward(sequence, rowsOf(given).from(place.query, place.column),
                              work.partsOf(ofProjections, ofQueries, place),
                              {own, own + work.width(), own + 2 * work.width()});
            });
        return {ofProjections, sums.sum(0), ofQueries, {}};
    }
};

} // namespace

at::Tensor biasedGelu(const at::Tensor& product, const at::Tensor& bias)
{
    return c10::GradMode::is_enabled() ? BiasedGelu::apply(product, bias)
                                       : writeGelu(product, bias, product);
}

at::Tensor addAndNormalize(const at::Tensor& product, const at::Tensor& residual,
                           const ResidualNorm& norm)
{
    return AddAndNormalize::apply(product, residual, norm.bias, norm.gain, norm.shift, norm.epsilon,
                                  norm.dropout, c10::GradMode::is_enabled());
}

at::Tensor attendOnCpu(const at::Tensor& projections, const std::optional<at::Tensor>& firstQueries,
                       const at::Tensor& bias, const SequenceLayout& layout, std::int64_t heads,
                       double dropout)
{
    const AttentionWork work{projections,
                             firstQueries.value_or(at::Tensor()),
                             bias,
                             layout.bounds,
                             heads,
                             layout.longest,
                             drawnMask(dropout)};
    return CpuAttention::apply(projections, bias, firstQueries, &work);
}

} // namespace lathe
