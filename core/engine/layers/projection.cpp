#include "engine/layers/projection.h"
#include "kernels/row_math.h"
#include "system/machine.h"
#include <ATen/Parallel.h>
#include <ATen/core/dispatch/Dispatcher.h>

namespace lathe {
namespace {

/// Calls a oneDNN operator through the dispatcher, since LibTorch exposes them only by name.
c10::IValue callOneDnn(const char* name, std::vector<c10::IValue> arguments)
{
    c10::Dispatcher::singleton().findSchemaOrThrow(name, "").callBoxed(arguments);
    return arguments.front();
}

bool oneDnnHasBf16()
{
    static const bool has =
        at::hasMKLDNN() && callOneDnn("mkldnn::_is_mkldnn_bf16_supported", {}).toBool();
    return has;
}

/// In fp32 MKL is the faster, except that it uses AVX-512 only on Intel's processors.
bool prefersOneDnn(at::ScalarType type)
{
    static const bool mklSuits =
        at::hasMKL() &&
        (processorName().find("Intel") != std::string::npos || !processorHas("avx512f"));
    return type == at::kBFloat16 || (at::hasMKLDNN() && !mklSuits);
}

at::Tensor timesTransposed(const at::Tensor& values, const at::Tensor& weight)
{
    if (!weight.is_mkldnn())
        return at::mm(values, weight.t());
    return callOneDnn("mkldnn::_linear_pointwise",
                      {values, weight, {}, "none", c10::List<std::optional<at::Scalar>>(), ""})
        .toTensor();
}

/// Quantises each row to int8. Returns the rows and each row's scale.
std::pair<at::Tensor, at::Tensor> quantised(const at::Tensor& matrix)
{
    const std::int64_t width = matrix.size(1);
    const at::Tensor bytes = at::empty_like(matrix, at::kChar);
    const at::Tensor scales = at::empty({matrix.size(0)}, at::kFloat);
    at::parallel_for(0, matrix.size(0), 64, [&](std::int64_t row, std::int64_t end) {
        for (; row < end; ++row)
            scales.data_ptr<float>()[row] =
                RowMath::best().toInt8(matrix.const_data_ptr<float>() + row * width,
                                       bytes.data_ptr<std::int8_t>() + row * width, width);
    });
    return {bytes, scales};
}

} // namespace

Projection::Projection(const at::Tensor& weight, at::ScalarType precision) : m_precision(precision)
{
    if (precision == at::kChar) {
        std::tie(m_weight, m_scales) = quantised(weight);
        return;
    }
    m_weight = weight.to(precision);
    // Without oneDNN, LibTorch's bf16 matrix multiplication is 10 to 100 times slower. Multiplying
    // the rounded values in fp32 differs only in the order of summation.
    if (precision == at::kBFloat16 && !oneDnnHasBf16())
        m_weight = m_weight.to(at::kFloat);
    constexpr std::int64_t usualRows = 512;
    if (!c10::GradMode::is_enabled() && prefersOneDnn(m_weight.scalar_type()))
        m_weight =
            callOneDnn("mkldnn::_reorder_linear_weight", {m_weight.detach(), usualRows}).toTensor();
}

at::Tensor Projection::operator()(const at::Tensor& values) const
{
    if (m_precision != at::kChar)
        return timesTransposed(values.to(m_precision).to(m_weight.scalar_type()), m_weight)
            .to(m_precision);

    const std::pair<at::Tensor, at::Tensor> rows = quantised(values);
    const at::Tensor sums = at::_int_mm(rows.first, m_weight.t());
    at::Tensor result = sums.view(at::kFloat);
    const std::int64_t width = sums.size(1);
    at::parallel_for(0, sums.size(0), 64, [&](std::int64_t row, std::int64_t end) {
        for (; row < end; ++row)
            RowMath::best().fromInt32(sums.const_data_ptr<std::int32_t>() + row * width,
                                      rows.second.const_data_ptr<float>()[row],
                                      m_scales.const_data_ptr<float>(),
                                      result.data_ptr<float>() + row * width, width);
    });
    return result;
}

} // namespace lathe
