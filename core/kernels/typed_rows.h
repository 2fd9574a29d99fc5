#pragma once

#include "kernels/row_math.h"
#include <algorithm>

namespace lathe {

/// A non-owning view of a matrix of fp32 or bf16 values, read and written in fp32.
class TypedRows {
public:
    TypedRows() = default;
    TypedRows(void* values, std::size_t stride, bool isBf16)
        : m_values(static_cast<char*>(values)), m_stride(stride), m_isBf16(isBf16)
    {
    }

    std::size_t stride() const { return m_stride; }

    /// Calls `use` with a pointer to the first value: a float, or the bits of a bf16.
    template <typename Use>
    void visit(Use use) const
    {
        if (m_isBf16)
            use(static_cast<std::uint16_t*>(at(0, 0)));
        else
            use(static_cast<float*>(at(0, 0)));
    }

    /// A view of the submatrix whose top left corner is (row, column).
    TypedRows from(std::size_t row, std::size_t column) const
    {
        return {at(row, column), m_stride, m_isBf16};
    }

    /// A buffer to fill and pass to write(): the row itself if it is fp32, else `spare`.
    float* roomFor(std::size_t row, float* spare) const
    {
        return m_isBf16 ? spare : static_cast<float*>(at(row, 0));
    }

    /// A row's values as fp32: the row itself if it is fp32, else converted into `spare`.
    const float* view(std::size_t row, float* spare, std::size_t count) const
    {
        if (m_isBf16)
            read(row, spare, count);
        return roomFor(row, spare);
    }

    void read(std::size_t row, float* values, std::size_t count) const
    {
        if (m_isBf16)
            RowMath::best().fromBf16(static_cast<const std::uint16_t*>(at(row, 0)), values, count);
        else
            std::copy_n(static_cast<const float*>(at(row, 0)), count, values);
    }

    /// Prefetches part of a row. Unless this is inlined, GCC drops the call as having no effect.
    [[gnu::always_inline]] void prefetch(std::size_t row, std::size_t column,
                                         std::size_t count) const
    {
        for (const std::size_t end = column + count; column < end; column += m_isBf16 ? 32 : 16)
            __builtin_prefetch(at(row, column), 0, 2);
    }

    void write(std::size_t row, const float* values, std::size_t count) const
    {
        if (m_isBf16)
            RowMath::best().toBf16(values, static_cast<std::uint16_t*>(at(row, 0)), count);
        else if (values != at(row, 0))
            std::copy_n(values, count, static_cast<float*>(at(row, 0)));
    }

private:
    void* at(std::size_t row, std::size_t column) const
    {
        return m_values + (row * m_stride + column) * (m_isBf16 ? 2 : 4);
    }

    char* m_values = nullptr;
    std::size_t m_stride = 0;
    bool m_isBf16 = false;
};

} // namespace lathe
