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

AttentionHead::Relative::Relative(std::size_t headSize, std::size_t longest)
    : embeddings{PaddedMatrix(2 * longest, headSize), PaddedMatrix(2 * longest, headSize)},
      transposed(headSize, 2 * longest), terms(longest, 2 * longest),
      gradient(2 * longest, headSize)
{
}

AttentionHead::AttentionHead(std::size_t headSize, std::size_t longest, std::size_t scoreTerms)
    : m_headSize(headSize), m_longest(longest),
      m_scale(1 / std::sqrt(static_cast<float>(headSize * scoreTerms))),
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

void AttentionHead::addPositions(const Sequence& sequence)
{
    const Positions& positions = sequence.positions;
    const std::size_t queries = sequence.queries;
    const std::size_t length = sequence.length;
    for (std::size_t query = 0; query < queries && positions.biases != nullptr; ++query)
        addValues(m_probabilities.row(query), positions.biases - query, length);
    if (positions.embeddings[0] == nullptr)
        return;
    Relative& relative = m_relative ? *m_relative : m_relative.emplace(m_headSize, m_longest);
    const auto multiply = [&](std::size_t which, const PaddedMatrix& inputs, float factor) {
        auto* lowest =
            const_cast<float*>(positions.embeddings[which]) - (queries - 1) * positions.stride;
        relative.embeddings[which].reshape(queries + length - 1, m_headSize);
        HeadMath::best().read({lowest, positions.stride, false}, nullptr, factor,
                              relative.embeddings[which]);
        transpose(relative.embeddings[which], relative.transposed);
        setProduct(asItIs(inputs), relative.transposed, relative.terms);
    };
    multiply(1, m_inputs[0], 1);
    for (std::size_t query = 0; query < queries; ++query)
        addValues(m_probabilities.row(query), relative.terms.row(query) + queries - 1 - query,
                  length);
    multiply(0, m_inputs[1], m_scale);
    for (std::size_t key = 0; key < length; ++key) {
        const float* terms = relative.terms.row(key) + queries - 1 + key;
        for (std::size_t query = 0; query < queries; ++query)
            m_probabilities.row(query)[key] += *(terms - query);
    }
}

void AttentionHead::attend(const Sequence& sequence, const DropoutMask& mask)
{
    for (std::size_t part = 0; part < m_inputs.size(); ++part) {
        m_inputs[part].reshape(part == 0 ? sequence.queries : sequence.length, m_headSize);
        HeadMath::best().read(sequence.inputs[part], sequence.biases[part], part == 0 ? m_scale : 1,
                              m_inputs[part]);
        if (part < 2 && sequence.positions.rotations != nullptr)
            HeadMath::best().rotate(m_inputs[part], sequence.positions.rotations, 1);
    }
    multiplyAcross(m_inputs[0], m_inputs[1], m_probabilities);
    addPositions(sequence);
    HeadMath::best().softmax(m_probabilities, mask);
}

void AttentionHead::forward(const Sequence& sequence, const TypedRows& result)
{
    attend(sequence, sequence.dropout);
    setProduct(asItIs(m_probabilities), m_inputs[2], m_product);
    HeadMath::best().write(m_product, 1, result, nullptr);
}

void AttentionHead::passBack(const Sequence& sequence, std::size_t part, const TypedRows& result,
                             float* biasSums, float* embeddingSums)
{
    const Positions& positions = sequence.positions;
    const std::size_t queries = sequence.queries;
    setProduct(part == 0 ? asItIs(m_scoreGradient) : transposed(m_scoreGradient),
               m_inputs[1 - part], m_product);
    if (positions.embeddings[0] != nullptr) {
        Relative& relative = m_relative.value();
        PaddedMatrix& terms = relative.terms;
        terms.reshape(m_inputs[part].rows(), queries + sequence.length - 1);
        std::fill_n(terms.row(0), terms.rows() * terms.stride(), 0);
        for (std::size_t query = 0; query < queries; ++query) {
            const float* scores = m_scoreGradient.row(query);
            if (part == 0)
                std::copy_n(scores, sequence.length, terms.row(query) + queries - 1 - query);
            for (std::size_t key = 0; key < sequence.length && part == 1; ++key)
                terms.row(key)[queries - 1 - query + key] = scores[key];
        }
        addProduct(asItIs(terms), relative.embeddings[1 - part], m_product);
        setProduct(transposed(terms), m_inputs[part], relative.gradient);
        float* lowest = embeddingSums - (queries - 1) * positions.stride;
        if (part == 1)
            scaleValues(relative.gradient.row(0), m_scale,
                        relative.gradient.rows() * relative.gradient.stride());
        for (std::size_t row = 0; row < relative.gradient.rows(); ++row)
            addValues(lowest + row * positions.stride, relative.gradient.row(row), m_headSize);
    }
    if (positions.rotations != nullptr)
        HeadMath::best().rotate(m_product, positions.rotations, -1);
    HeadMath::best().write(m_product, part == 0 ? m_scale : 1, result, biasSums);
}

void AttentionHead::backward(const Sequence& sequence, const TypedRows& gradient,
                             const Three<TypedRows>& gradients, const Three<float*>& biasSums,
                             const PositionSums& positionSums)
{
    attend(sequence, {});
    m_gradient.reshape(sequence.queries, m_headSize);
    HeadMath::best().read(gradient, nullptr, 1, m_gradient);

    multiplyAcross(m_gradient, m_inputs[2], m_scoreGradient);
    HeadMath::best().softmaxBackward(m_probabilities, m_scoreGradient, sequence.dropout);
    for (std::size_t query = 0; query < sequence.queries && positionSums.biases != nullptr; ++query)
        addValues(positionSums.biases - query, m_scoreGradient.row(query), sequence.length);
    for (const std::size_t part : {0, 1})
        passBack(sequence, part, gradients[part], biasSums[part],
                 positionSums.embeddings[1 - part]);
    setProduct(transposed(m_probabilities), m_gradient, m_product);
    HeadMath::best().write(m_product, 1, gradients[2], biasSums[2]);
}

} // namespace lathe
