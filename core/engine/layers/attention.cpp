#include "engine/layers/attention.h"

namespace lathe {
namespace {

constexpr double hiddenScore = -3e4; ///< far below any real score, and finite in fp16

double scaleOf(const at::Tensor& queries, const AttentionOptions& options)
{
    const std::int64_t headSize = queries.size(1) / options.heads;
    return 1 / std::sqrt(headSize * options.scoreTerms);
}

/// `values` is [tokens, a multiple of the head size], and `angles` has each token's rotation.
at::Tensor rotated(const at::Tensor& values, const at::Tensor& angles)
{
    const auto turn = angles.unsqueeze(1).chunk(2, 2);
    const auto halves = values.unflatten(1, {-1, angles.size(1)}).chunk(2, 2);
    return at::cat({halves[0] * turn[0] - halves[1] * turn[1],
                    halves[1] * turn[0] + halves[0] * turn[1]},
                   2)
        .flatten(1)
        .to(values.scalar_type());
}

/// The positions' terms of the scores, for padded [sequences, heads, tokens, head size] inputs.
at::Tensor positionScores(const at::Tensor& queries, const at::Tensor& keys,
                          const AttentionPositions& positions, double scale)
{
    const std::int64_t longest = keys.size(2);
    const at::Tensor steps = at::arange(longest, keys.options().dtype(at::kLong));
    const at::Tensor offsets =
        steps - steps.narrow(0, 0, queries.size(2)).unsqueeze(1) + longest - 1;
    if (!positions.embeddings.defined())
        return positions.biases.index_select(1, offsets.flatten()).unflatten(1, offsets.sizes());
    const auto tables = positions.embeddings.to(keys.scalar_type())
                            .view({-1, 2, keys.size(1), keys.size(3)})
                            .permute({1, 2, 3, 0})
                            .unbind();
    const auto terms = [](const at::Tensor& inputs, const at::Tensor& table,
                          const at::Tensor& picks) {
        return at::matmul(inputs, table)
            .gather(3, picks.expand({inputs.size(0), inputs.size(1), -1, -1}));
    };
    return (terms(queries, tables[1], offsets) +
            terms(keys, tables[0], offsets.t()).transpose(2, 3)) *
           scale;
}

/// Pads the sequences to one length, so that the positions' terms are one mask for the batch.
at::Tensor attendPadded(const at::Tensor& queries, const at::Tensor& keysValues,
                        const SequenceLayout& layout, const AttentionOptions& options)
{
    const bool firstOnly = queries.size(0) != keysValues.size(0);
    const at::ScalarType type = queries.is_cpu() ? at::kFloat : queries.scalar_type();
    const at::Tensor places =
        layout.sequenceOfEachToken() * layout.longest + layout.placeOfEachToken();
    const auto padded = [&](const at::Tensor& tokens) {
        return at::zeros({layout.sequences() * layout.longest, tokens.size(1)}, tokens.options())
            .index_copy(0, places, tokens);
    };
    const auto byHead = [&](const at::Tensor& rows) {
        return rows.to(type)
            .view({layout.sequences(), -1, options.heads, rows.size(1) / options.heads})
            .transpose(1, 2);
    };
    const auto sides = keysValues.chunk(2, 1);
    const at::Tensor asked = byHead(firstOnly ? queries : padded(queries));
    const at::Tensor keys = byHead(padded(sides[0]));
    const double scale = scaleOf(queries, options);
    const at::Tensor isPadding =
        at::arange(layout.longest, places.options()) >= layout.bounds.diff().view({-1, 1, 1, 1});
    const at::Tensor mask =
        at::where(isPadding, hiddenScore, positionScores(asked, keys, options.positions, scale));
    const at::Tensor result =
        at::scaled_dot_product_attention(asked, keys, byHead(padded(sides[1])),
                                         mask.to(type).contiguous(), options.dropout, false, scale)
            .transpose(1, 2)
            .reshape({-1, queries.size(1)})
            .to(queries.scalar_type());
    return firstOnly ? result : result.index_select(0, places);
}

at::Tensor attendByGroups(const at::Tensor& queries, const at::Tensor& keysValues,
                          const SequenceLayout& layout, const AttentionOptions& options)
{
    const std::int64_t hiddenSize = queries.size(1);
    const std::int64_t headSize = hiddenSize / options.heads;
    const bool firstOnly = queries.size(0) != keysValues.size(0);
    std::vector<std::int64_t> queryRows;
    std::vector<std::int64_t> keyRows;
    for (const auto& [count, length] : layout.groups) {
        queryRows.push_back(firstOnly ? count : count * length);
        keyRows.push_back(count * length);
    }
    // On a CPU, compiling a 16-bit matrix multiplication for each new shape costs more than it
    // saves.
    const at::ScalarType type = queries.is_cpu() ? at::kFloat : queries.scalar_type();
    const auto groupQueries = queries.split_with_sizes(queryRows);
    const auto groupKeysValues = keysValues.split_with_sizes(keyRows);
    std::vector<at::Tensor> results;
    for (std::size_t i = 0; i < layout.groups.size(); ++i) {
        const auto [count, length] = layout.groups[i];
        const auto packed = [&](const at::Tensor& view) {
            return view.to(type, false, true, at::MemoryFormat::Contiguous);
        };
        const auto sides = packed(groupKeysValues[i]
                                      .view({count, length, 2, options.heads, headSize})
                                      .permute({2, 0, 3, 1, 4}))
                               .unbind();
        const at::Tensor asked =
            packed(groupQueries[i].view({count, -1, options.heads, headSize}).transpose(1, 2));
        results.push_back(at::scaled_dot_product_attention(asked, sides[0], sides[1], {},
                                                           options.dropout, false,
                                                           scaleOf(queries, options))
                              .transpose(1, 2)
                              .to(queries.scalar_type(), false, true, at::MemoryFormat::Contiguous)
                              .view({-1, hiddenSize}));
    }
    return at::cat(results);
}

at::Tensor attendWithFlash(const at::Tensor& queries, const at::Tensor& keysValues,
                           const SequenceLayout& layout, const AttentionOptions& options)
{
    const std::int64_t headSize = queries.size(1) / options.heads;
    const bool firstOnly = queries.size(0) != keysValues.size(0);
    const auto sides = keysValues.view({-1, 2, options.heads, headSize}).unbind(1);
    const at::Tensor queryBounds =
        firstOnly ? at::arange(layout.bounds.size(0), layout.bounds.options()) : layout.bounds;
    const auto outputs = at::_flash_attention_forward(
        queries.view({-1, options.heads, headSize}), sides[0].contiguous(), sides[1].contiguous(),
        queryBounds, layout.bounds, firstOnly ? 1 : layout.longest, layout.longest, options.dropout,
        false, false, scaleOf(queries, options));
    return std::get<0>(outputs).reshape(queries.sizes());
}

} // namespace

at::Tensor windowBiases(std::int64_t reach, std::int64_t heads, const SequenceLayout& layout)
{
    if (reach < 0 || reach >= layout.longest - 1)
        return {};
    const at::Tensor offsets =
        at::arange(1 - layout.longest, layout.longest, layout.bounds.options());
    return ((offsets.abs() > reach).to(at::kFloat) * hiddenScore).repeat({heads, 1});
}

at::Tensor rotationsFor(double base, std::int64_t headSize, const SequenceLayout& layout)
{
    const at::TensorOptions floats = layout.bounds.options().dtype(at::kFloat);
    const at::Tensor frequencies = 1 / at::pow(base, at::arange(0, headSize, 2, floats) / headSize);
    const at::Tensor angles = at::outer(at::arange(layout.longest, floats), frequencies);
    return at::cat({angles.cos(), angles.sin()}, 1);
}

at::Tensor attend(const at::Tensor& queries, const at::Tensor& keysValues,
                  const SequenceLayout& layout, const AttentionOptions& options)
{
    const std::int64_t headSize = queries.size(1) / options.heads;
    const AttentionPositions& positions = options.positions;
    if (positions.rotations.defined()) {
        const at::Tensor angles = positions.rotations.index_select(0, layout.placeOfEachToken());
        const auto sides = keysValues.chunk(2, 1);
        AttentionOptions rest = options;
        rest.positions.rotations = at::Tensor();
        return attend(rotated(queries, angles), at::cat({rotated(sides[0], angles), sides[1]}, 1),
                      layout, rest);
    }
    if (positions.biases.defined() || positions.embeddings.defined())
        return attendPadded(queries, keysValues, layout, options);
    const bool flash = options.flash && headSize % 8 == 0 && headSize <= 128;
    return (flash ? attendWithFlash : attendByGroups)(queries, keysValues, layout, options);
}

bool flashAttentionWorks(at::Device device, at::ScalarType precision)
{
    const SequenceLayout layout({9, 5, 5}, device);
    const auto agrees = [&](std::int64_t queryRows) {
        const at::Tensor queries = at::randn({queryRows, 64}, device).to(precision);
        const at::Tensor keysValues = at::randn({19, 128}, device).to(precision);
        const auto outcome = [&](bool flash) {
            const at::Tensor asked = queries.clone().requires_grad_();
            const at::Tensor offered = keysValues.clone().requires_grad_();
            const at::Tensor result = attend(asked, offered, layout, {2, 0, flash});
            result.backward(queries);
            return at::cat({result.flatten(), asked.grad().flatten(), offered.grad().flatten()})
                .to(at::kFloat);
        };
        return at::allclose(outcome(true), outcome(false), 0.05, 0.1);
    };
    try {
        return agrees(19) && agrees(3);
    } catch (const c10::Error&) {
        return false;
    }
}

} // namespace lathe
