#pragma once

#include <cstddef>
#include <memory>

// SIMD kernels for fp32 matrices that fit in a core's cache, dispatched to the best instruction
// set.
namespace lathe {

/// A matrix of zeros whose rows are padded to whole vectors.
class PaddedMatrix {
public:
    PaddedMatrix(std::size_t rows, std::size_t columns);

    /// Changes the shape without moving the values, so overwrite them afterwards. Neither dimension
    /// may exceed the one given to the constructor.
    void reshape(std::size_t rows, std::size_t columns);

    std::size_t rows() const { return m_rows; }
    std::size_t columns() const { return m_columns; }
    std::size_t stride() const { return m_stride; }
    float* row(std::size_t index) { return m_values.get() + index * m_stride; }
    const float* row(std::size_t index) const { return m_values.get() + index * m_stride; }

private:
    std::size_t m_rows;
    std::size_t m_columns;
    std::size_t m_stride;
    std::unique_ptr<float, void (*)(void*)> m_values;
};

/// A matrix whose element (i, k) is values[i * rowStep + k * columnStep].
struct StridedMatrix {
    const float* values;
    std::size_t rows;
    std::size_t columns;
    std::size_t rowStep;
    std::size_t columnStep;
};

/// product += left * right
void addProduct(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product);
/// product = left * right; `product` is reshaped to fit.
void setProduct(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product);
/// Writes the transpose to `result`, which is reshaped to fit and padded with zeros.
void transpose(const PaddedMatrix& matrix, PaddedMatrix& result);
/// ReLU and its gradient, over the first `rows` rows: values *= factor where `gate` is above 0, and
/// values = 0 elsewhere.
void applyGate(PaddedMatrix& values, const PaddedMatrix& gate, std::size_t rows, float factor);
/// sum += terms
void addValues(float* sum, const float* terms, std::size_t count);
void scaleValues(float* values, float factor, std::size_t count);
float dotProduct(const float* left, const float* right, std::size_t count);

} // namespace lathe
