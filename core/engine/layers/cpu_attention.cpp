#include "engine/layers/cpu_attention.h"

#include "base/random.h"
#include "engine/layers/tensor_rows.h"
#include "kernels/attention_head.h"

#include <torch/csrc/autograd/custom_function.h>

namespace lathe {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

/// The attention of one batch, as tasks of one head and one sequence, divided among the threads.
struct AttentionWork {
    at::Tensor projections;
    at::Tensor firstQueries; ///< may be undefined
    at::Tensor bias;
    at::Tensor bounds;
    AttentionPositions positions;
    std::int64_t heads;
    std::int64_t longest;
    std::int64_t scoreTerms;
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

    /// Where offset 0 of one head lies in the positions' biases and embeddings, or in their
    /// gradients.
    AttentionHead::PositionSums centresOf(const at::Tensor& biases, const at::Tensor& embeddings,
                                          std::int64_t head) const
    {
        AttentionHead::PositionSums centres;
        if (biases.defined())
            centres.biases = floatsAt(biases, head) + longest - 1;
        if (embeddings.defined()) {
            float* own = floatsAt(embeddings, longest - 1) + head * (width() / heads);
            centres.embeddings = {own, own + width()};
        }
        return centres;
    }

    AttentionHead::Positions positionsOf(std::int64_t head) const
    {
        const auto [biases, embeddings] = centresOf(positions.biases, positions.embeddings, head);
        return {biases,
                {embeddings[0], embeddings[1]},
                static_cast<std::size_t>(2 * width()),
                positions.rotations.defined() ? floatsAt(positions.rotations) : nullptr};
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
                     AttentionHead head(headSize, longest, scoreTerms);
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
                                                       {mask.probability, key},
                                                       positionsOf(task % heads)},
                               place, chunk);
                     }
                 });
    }
};

struct CpuAttention : torch::autograd::Function<CpuAttention> {
    static at::Tensor forward(AutogradContext* context, const at::Tensor& projections,
                              const at::Tensor& bias, const std::optional<at::Tensor>& firstQueries,
                              const std::optional<at::Tensor>&, const std::optional<at::Tensor>&,
                              const AttentionWork* work)
    {
        at::Tensor result = at::empty({firstQueries.value_or(projections).size(0), work->width()},
                                      projections.options());
        work->forEach(
            [&](AttentionHead& head, const auto& sequence, const auto& place, std::int64_t) {
                head.forward(sequence, rowsOf(result).from(place.query, place.column));
            });
        context->save_for_backward({projections, work->firstQueries, bias, work->bounds,
                                    work->positions.biases, work->positions.embeddings,
                                    work->positions.rotations});
        context->saved_data = {{"heads", work->heads},
                               {"longest", work->longest},
                               {"terms", work->scoreTerms},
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
                                 {saved[4], saved[5], saved[6]},
                                 kept["heads"].toInt(),
                                 kept["longest"].toInt(),
                                 kept["terms"].toInt(),
                                 {kept["probability"].toDouble(), kept["key"].toInt()}};
        const at::Tensor given = gradients[0].contiguous();
        const at::Tensor ofProjections = at::empty_like(work.projections);
        const at::Tensor ofQueries =
            work.firstQueries.defined() ? at::empty_like(work.firstQueries) : at::Tensor();
        const at::Tensor sums = sumsForChunks(3 * work.width());
        // For the positions' biases and embeddings: each chunk's sums.
        std::array<at::Tensor, 2> partial;
        std::array<variable_list, 2> byChunk;
        for (std::size_t i = 0; i < partial.size(); ++i) {
            const at::Tensor& input = saved[4 + i];
            byChunk[i].resize(sums.size(0));
            if (!input.defined())
                continue;
            partial[i] = at::zeros({sums.size(0), input.size(0), input.size(1)});
            byChunk[i] = partial[i].unbind();
        }
        const auto headSize = static_cast<std::size_t>(work.width() / work.heads);
        work.forEach(
            [&](AttentionHead& head, const auto& sequence, const auto& place, std::int64_t chunk) {
                float* own = floatsAt(sums, chunk) + place.column;
                head.backward(sequence, rowsOf(given).from(place.query, place.column),
                              work.partsOf(ofProjections, ofQueries, place),
                              {own, own + work.width(), own + 2 * work.width()},
                              work.centresOf(byChunk[0][chunk], byChunk[1][chunk],
                                             static_cast<std::int64_t>(place.column / headSize)));
            });
        for (at::Tensor& each : partial)
            each = each.defined() ? each.sum(0) : each;
        return {ofProjections, sums.sum(0), ofQueries, partial[0], partial[1], {}};
    }
};

std::optional<at::Tensor> ifDefined(const at::Tensor& tensor)
{
    return tensor.defined() ? std::optional(tensor) : std::nullopt;
}

} // namespace

at::Tensor attendOnCpu(const at::Tensor& projections, const at::Tensor& firstQueries,
                       const at::Tensor& bias, const SequenceLayout& layout,
                       const AttentionOptions& options)
{
    const AttentionWork work{projections,    firstQueries,       bias,
                             layout.bounds,  options.positions,  options.heads,
                             layout.longest, options.scoreTerms, drawnMask(options.dropout)};
    return CpuAttention::apply(projections, bias, ifDefined(firstQueries),
                               ifDefined(options.positions.biases),
                               ifDefined(options.positions.embeddings), &work);
}

} // namespace lathe
