#include "engine/layers/projection.h"
#include "kernels/row_math.h"
#include "system/machine.h"
#include <ATen/Parallel.h>
#include <ATen/core/dispatch/Dispatcher.h>

// MKL's packed multiplication, which LibTorch exports where it has MKL. Its own operator for that
// takes only one number of rows.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::weak]] std::size_t cblas_sgemm_pack_get_size(int which, int m, int n, int k);
[[gnu::weak]] void cblas_sgemm_pack(int layout, int which, int transpose, int m, int n, int k,
                                    float alpha, const float* source, int stride, float* packed);
[[gnu::weak]] void cblas_sgemm_compute(int layout, int formOfA, int formOfB, int m, int n, int k,
                                       const float* a, int strideOfA, const float* b, int strideOfB,
                                       float beta, float* c, int strideOfC);
}
// NOLINTEND(readability-identifier-naming)

namespace lathe {
namespace {

constexpr int usualRows = 512;
/// MKL asks for 8 MB more than each matrix that it packs, and a small one gains little.
constexpr std::int64_t leastPackedValues = 1'000'000;

enum Cblas { RowMajor = 101, AsItIs = 111, Transposed = 112, Packed = 151, MatrixB = 162 };

at::Tensor packedForMkl(const at::Tensor& weight)
{
    const auto outputs = static_cast<int>(weight.size(0));
    const auto inputs = static_cast<int>(weight.size(1));
    const std::size_t bytes = cblas_sgemm_pack_get_size(MatrixB, usualRows, outputs, inputs);
    at::Tensor packed = at::empty({static_cast<std::int64_t>(bytes / sizeof(float) + 1)});
    cblas_sgemm_pack(RowMajor, MatrixB, Transposed, usualRows, outputs, inputs, 1,
                     weight.contiguous().const_data_ptr<float>(), inputs, packed.data_ptr<float>());
    return packed;
}

at::Tensor timesPacked(const at::Tensor& values, const at::Tensor& packed, std::int64_t width)
{
    const auto outputs = static_cast<int>(width);
    const auto inputs = static_cast<int>(values.size(1));
    at::Tensor result = at::empty({values.size(0), width});
    cblas_sgemm_compute(RowMajor, AsItIs, Packed, static_cast<int>(values.size(0)), outputs, inputs,
                        values.contiguous().const_data_ptr<float>(), inputs,
                        packed.const_data_ptr<float>(), inputs, 0, result.data_ptr<float>(),
                        outputs);
    return result;
}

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
    if (c10::GradMode::is_enabled())
        return;
    if (prefersOneDnn(m_weight.scalar_type())) {
        m_weight =
            callOneDnn("mkldnn::_reorder_linear_weight", {m_weight.detach(), usualRows}).toTensor();
    } else if (precision == at::kFloat && weight.numel() >= leastPackedValues &&
               cblas_sgemm_compute != nullptr) {
        m_packedOutputs = weight.size(0);
        m_weight = packedForMkl(weight);
    }
}

at::Tensor Projection::operator()(const at::Tensor& values) const
{
    if (m_packedOutputs > 0)
        return timesPacked(values, m_weight, m_packedOutputs);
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
