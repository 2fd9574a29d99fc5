#include "kernels/attention_head.h"
#include "kernels/head_math.h"
#include <cmath>

namespace lathe {
namespace {

StridedMatrix asItIs(const PaddedMatrix& matrix)
{
    return {matrix.row(0), matrix.rows(), matrix.columns(), matrix.stride(), 1};
}

StridedMatrix transposed(const PaddedMatrix& matrix)
{
    return {matrix.row(0), matrix.columns(), matrix.rows(), 1, matrix.stride()};
}

} // namespace

AttentionHead::AttentionHead(std::size_t headSize, std::size_t longest)
    : m_headSize(headSize), m_scale(1 / std::sqrt(static_cast<float>(headSize))),
      m_inputs{PaddedMatrix(longest, headSize), PaddedMatrix(longest, headSize),
               PaddedMatrix(longest, headSize)},
      m_gradient(longest, headSize), m_product(longest, headSize), m_transposed(headSize, longest),
      m_probabilities(longest, longest), m_scoreGradient(longest, longest)
{
}

void AttentionHead::multiplyAcross(const PaddedMatrix& left, const PaddedMatrix& right,
                                   PaddedMatrix& product)
{
    transpose(right, m_transposed);
    setProduct(asItIs(left), m_transposed, product);
}

void AttentionHead::multiplyInto(const StridedMatrix& left, const PaddedMatrix& right,
                                 const TypedRows& result, float factor, float* sums)
{
    setProduct(left, right, m_product);
    HeadMath::best().write(m_product, factor, result, sums);
}

void AttentionHead::attend(const Sequence& sequence, const DropoutMask& mask)
{
    for (std::size_t part = 0; part < m_inputs.size(); ++part) {
        m_inputs[part].reshape(part == 0 ? sequence.queries : sequence.length, m_headSize);
        HeadMath::best().read(sequence.inputs[part], sequence.biases[part], part == 0 ? m_scale : 1,
                              m_inputs[part]);
    }
    multiplyAcross(m_inputs[0], m_inputs[1], m_probabilities);
    HeadMath::best().softmax(m_probabilities, mask);
}

void AttentionHead::forward(const Sequence& sequence, const TypedRows& result)
{
    attend(sequence, sequence.dropout);
    multiplyInto(asItIs(m_probabilities), m_inputs[2], result, 1, nullptr);
}

void AttentionHead::backward(const Sequence& sequence, const TypedRows& gradient,
                             const Three<TypedRows>& gradients, const Three<float*>& biasSums)
{
    attend(sequence, {});
    m_gradient.reshape(sequence.queries, m_headSize);
    HeadMath::best().read(gradient, nullptr, 1, m_gradient);

    multiplyAcross(m_gradient, m_inputs[2], m_scoreGradient);
    HeadMath::best().softmaxBackward(m_probabilities, m_scoreGradient, sequence.dropout);
    multiplyInto(asItIs(m_scoreGradient), m_inputs[1], gradients[0], m_scale, biasSums[0]);
    multiplyInto(transposed(m_scoreGradient), m_inputs[0], gradients[1], 1, biasSums[1]);
    multiplyInto(transposed(m_probabilities), m_gradient, gradients[2], 1, biasSums[2]);
}

} // namespace lathe
