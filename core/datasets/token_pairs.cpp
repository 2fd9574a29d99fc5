#include "datasets/token_pairs.h"

namespace lathe {

void TokenPairs::add(const TextPair& pair)
{
    addSides(m_tokenizer->encode(pair.left), m_tokenizer->encode(pair.right), pair.label);
}

void TokenPairs::add(const TokenPairs& other, std::size_t row)
{
    addSides(other.side(2 * row), other.side(2 * row + 1), other.m_labels[row]);
}

void TokenPairs::addSides(std::span<const TokenId> left, std::span<const TokenId> right, bool label)
{
    // No side ever shows more than maxLength tokens, but truncation asks which one was longer.
    for (const auto& [own, other] : {std::pair(left, right), std::pair(right, left)}) {
        const std::size_t limit = m_maxLength + (own.size() > other.size() ? 1 : 0);
        const auto kept = own.first(std::min(own.size(), limit));
        m_ids.insert(m_ids.end(), kept.begin(), kept.end());
        m_starts.push_back(m_ids.size());
    }
    m_labels.push_back(label);
}

EncodedPair TokenPairs::joined(std::size_t row, bool swapped) const
{
    const std::size_t first = swapped ? 1 : 0;
    return m_tokenizer->pairFormat().join(side(2 * row + first), side(2 * row + 1 - first),
                                          m_maxLength);
}

std::span<const TokenId> TokenPairs::side(std::size_t index) const
{
    return std::span(m_ids).subspan(m_starts[index], m_starts[index + 1] - m_starts[index]);
}

std::size_t TokenPairs::wholeLength(std::size_t row) const
{
    return m_starts[2 * row + 2] - m_starts[2 * row] + m_tokenizer->pairFormat().specialTokens();
}

} // namespace lathe
