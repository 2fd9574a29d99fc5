#include "engine/layers/attention.h"

namespace lathe {
namespace {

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
        results.push_back(
            at::scaled_dot_product_attention(asked, sides[0], sides[1], {}, options.dropout)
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
        false, false);
    return std::get<0>(outputs).reshape(queries.sizes());
}

} // namespace

at::Tensor attend(const at::Tensor& queries, const at::Tensor& keysValues,
                  const SequenceLayout& layout, const AttentionOptions& options)
{
    const std::int64_t headSize = queries.size(1) / options.heads;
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
