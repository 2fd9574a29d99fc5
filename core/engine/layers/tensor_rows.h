#pragma once

#include "engine/layers/dropout.h"
#include "kernels/typed_rows.h"

#include <ATen/Parallel.h>

// How the fused CPU operators hand tensors to the kernels, and divide rows among the threads.
namespace lathe {

inline TypedRows rowsOf(const at::Tensor& matrix)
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

inline float* floatsAt(const at::Tensor& tensor, std::int64_t row = 0)
{
    return FloatRows(tensor)[row];
}

inline DropoutMask drawnMask(double probability)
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

inline at::Tensor sumsForChunks(std::int64_t width)
{
    return at::zeros({at::get_num_threads(), width}, at::kFloat);
}

} // namespace lathe
