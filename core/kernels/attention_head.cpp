#include "kernels/attention_head.h"
#include <cmath>

namespace lathe {
namespace {

std::size_t wholeVectors(std::size_t count)
{
    return (count + RowMath::lanes - 1) / RowMath::lanes * RowMath::lanes;
}

StridedMatrix asItIs(const PaddedMatrix& matrix)
{
    return {matrix.row(0), matrix.rows(), matrix.columns(), matrix.stride(), 1};
}

StridedMatrix transposed(const PaddedMatrix& matrix)
{
    return {matrix.row(0), matrix.columns(), matrix.rows(), 1, matrix.stride()};
}

void dropRows(PaddedMatrix& matrix, const DropoutMask& mask)
{
    for (std::size_t row = 0; row < matrix.rows() && mask.share > 0; ++row)
        RowMath::best().drop(matrix.row(row), mask, row, wholeVectors(matrix.columns()));
}

} // namespace

AttentionHead::AttentionHead(std::size_t width, std::size_t longest)
    : m_width(width),
      m_scale(1 / std::sqrt(static_cast<float>(width))), m_inputs{PaddedMatrix(longest, width),
                                                                  PaddedMatrix(longest, width),
                                                                  PaddedMatrix(longest, width)},
      m_gradient(longest, width), m_product(longest, width), m_transposed(width, longest),
      m_shares(longest, longest), m_shareGradient(longest, longest)
{
}

void AttentionHead::multiplyAcross(const PaddedMatrix& left, const PaddedMatrix& right,
                                   PaddedMatrix& product)
{
    m_transposed.reset(m_width, right.rows());
    for (std::size_t column = 0; column < m_width; ++column) {
        const float* from = right.row(0) + column;
        float* to = m_transposed.row(column);
        for (std::size_t row = 0; row < right.rows(); ++row)
            to[row] = from[row * right.stride()];
    }
    product.reset(left.rows(), right.rows());
    addProduct(asItIs(left), m_transposed, product);
}

void AttentionHead::multiplyInto(const StridedMatrix& left, const PaddedMatrix& right,
                                 const TypedRows& result, float factor, float* sums)
{
    m_product.reset(left.rows, m_width);
    addProduct(left, right, m_product);
    if (factor != 1)
        scaleValues(m_product.row(0), factor, left.rows * m_product.stride());
    for (std::size_t row = 0; row < left.rows; ++row) {
        result.prefetch(row, m_width, m_width);
        result.write(row, m_product.row(row), m_width);
        if (sums != nullptr)
            addValues(sums, m_product.row(row), m_width);
    }
}

void AttentionHead::attend(const Sequence& sequence)
{
    for (std::size_t part = 0; part < m_inputs.size(); ++part) {
        PaddedMatrix& input = m_inputs[part];
        input.reset(part == 0 ? sequence.queries : sequence.length, m_width);
        for (std::size_t row = 0; row < input.rows(); ++row) {
            sequence.inputs[part].prefetch(row, m_width, m_width); // the next head's
            sequence.inputs[part].read(row, input.row(row), m_width);
            addValues(input.row(row), sequence.biases[part], m_width);
        }
    }
    scaleValues(m_inputs[0].row(0), m_scale, sequence.queries * m_inputs[0].stride());
    multiplyAcross(m_inputs[0], m_inputs[1], m_shares);
    const std::size_t padded = wholeVectors(sequence.length);
    for (std::size_t row = 0; row < sequence.queries; ++row)
        std::fill(m_shares.row(row) + sequence.length, m_shares.row(row) + padded, -HUGE_VALF);
    for (std::size_t row = 0; row < sequence.queries; ++row)
        RowMath::best().softmax(m_shares.row(row), padded);
}

void AttentionHead::forward(const Sequence& sequence, const TypedRows& result)
{
    attend(sequence);
    dropRows(m_shares, sequence.dropout);
    multiplyInto(asItIs(m_shares), m_inputs[2], result, 1, nullptr);
}

void AttentionHead::backward(const Sequence& sequence, const TypedRows& gradient,
                             const Three<TypedRows>& gradients, const Three<float*>& biasSums)
{
    attend(sequence);
    m_gradient.reset(sequence.queries, m_width);
    for (std::size_t row = 0; row < sequence.queries; ++row)
        gradient.read(row, m_gradient.row(row), m_width);

    multiplyAcross(m_gradient, m_inputs[2], m_shareGradient);
    dropRows(m_shareGradient, sequence.dropout);
    for (std::size_t row = 0; row < sequence.queries; ++row)
        RowMath::best().softmaxBackward(m_shares.row(row), m_shareGradient.row(row),
                                        wholeVectors(sequence.length));
    dropRows(m_shares, sequence.dropout);
    multiplyInto(asItIs(m_shareGradient), m_inputs[1], gradients[0], m_scale, biasSums[0]);
    multiplyInto(transposed(m_shareGradient), m_inputs[0], gradients[1], 1, biasSums[1]);
    multiplyInto(transposed(m_shares), m_gradient, gradients[2], 1, biasSums[2]);
}

} // namespace lathe
