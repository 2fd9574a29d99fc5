#include "data/datasets/pairs/token_pairs.h"

#include "data/datasets/pairs/record_text.h"

#include <algorithm>

namespace lathe {
namespace {

/// A record's tokens, each with its position in its field's value: from 1, or 0 in a field's name.
struct PlacedTokens {
    TokenIds ids;
    std::vector<std::size_t> places;

    PlacedTokens(const Tokenizer& tokenizer, std::string_view text,
                 const std::vector<std::string>& fields)
    {
        for (const RecordPart& part : splitRecord(text, fields)) {
            std::ranges::copy(tokenizer.encode(part.name), std::back_inserter(ids));
            places.resize(ids.size(), 0);
            std::ranges::copy(tokenizer.encode(part.value), std::back_inserter(ids));
            for (std::size_t place = 1; places.size() < ids.size(); ++place)
                places.push_back(place);
        }
    }

    std::size_t countUpTo(std::size_t cap) const
    {
        return static_cast<std::size_t>(
            std::ranges::count_if(places, [cap](std::size_t place) { return place <= cap; }));
    }

    /// Keeps the first `most` of the tokens whose position in their value is at most `cap`.
    CutRecord cut(std::size_t cap, std::size_t most) const
    {
        CutRecord record{ids, std::vector<bool>(ids.size())};
        for (std::size_t i = 0; i < ids.size() && most > 0; ++i) {
            record.kept[i] = places[i] <= cap;
            most -= places[i] <= cap ? 1 : 0;
        }
        return record;
    }
};

} // namespace

TokenIds CutRecord::keptIds() const
{
    TokenIds found;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (kept[i])
            found.push_back(ids[i]);
    }
    return found;
}

std::array<CutRecord, 2> cutPair(const Tokenizer& tokenizer, const TextPair& pair,
                                 const Truncation& truncation)
{
    const std::size_t room = truncation.maxLength -
                             std::min(truncation.maxLength, tokenizer.pairFormat().specialTokens());
    const PlacedTokens left(tokenizer, pair.left, truncation.fields);
    const PlacedTokens right(tokenizer, pair.right, truncation.fields);
    std::size_t cap = SIZE_MAX;
    if (!truncation.fields.empty() && left.ids.size() + right.ids.size() > room) {
        std::vector<std::size_t> places = left.places;
        places.insert(places.end(), right.places.begin(), right.places.end());
        const auto firstCut = places.begin() + static_cast<std::ptrdiff_t>(room);
        std::ranges::nth_element(places, firstCut);
        cap = std::max<std::size_t>(2, *firstCut) - 1;
    }
    const auto [mostLeft, mostRight] =
        longestFirst(left.countUpTo(cap), right.countUpTo(cap), room);
    return {left.cut(cap, mostLeft), right.cut(cap, mostRight)};
}

void TokenPairs::add(const TextPair& pair)
{
    const TokenIds left = m_tokenizer->encode(pair.left);
    const TokenIds right = m_tokenizer->encode(pair.right);
    const bool isTooLong = left.size() + right.size() + m_tokenizer->pairFormat().specialTokens() >
                           m_truncation.maxLength;
    if (isTooLong && !m_truncation.fields.empty()) {
        const std::array<CutRecord, 2> records = cutPair(*m_tokenizer, pair, m_truncation);
        addSides(records[0].keptIds(), records[1].keptIds());
    } else {
        addSides(left, right);
    }
    m_labels.push_back(pair.label);
    m_truncated.push_back(isTooLong);
}

void TokenPairs::add(const TokenPairs& other, std::size_t row)
{
    addSides(other.side(2 * row), other.side(2 * row + 1));
    m_labels.push_back(other.m_labels[row]);
    m_truncated.push_back(other.m_truncated[row]);
}

void TokenPairs::addSides(std::span<const TokenId> left, std::span<const TokenId> right)
{
    // At most maxLength tokens of a side are ever read. The longer side keeps one more, since
    // truncation depends on which was longer.
    for (const auto& [own, other] : {std::pair(left, right), std::pair(right, left)}) {
        const std::size_t limit = m_truncation.maxLength + (own.size() > other.size() ? 1 : 0);
        const auto kept = own.first(std::min(own.size(), limit));
        m_ids.insert(m_ids.end(), kept.begin(), kept.end());
        m_starts.push_back(m_ids.size());
    }
}

EncodedPair TokenPairs::joined(std::size_t row, bool swapped) const
{
    const std::size_t first = swapped ? 1 : 0;
    return m_tokenizer->pairFormat().join(side(2 * row + first), side(2 * row + 1 - first),
                                          m_truncation.maxLength);
}

std::span<const TokenId> TokenPairs::side(std::size_t index) const
{
    return std::span(m_ids).subspan(m_starts[index], m_starts[index + 1] - m_starts[index]);
}

std::size_t TokenPairs::length(std::size_t row) const
{
    return std::min(m_truncation.maxLength, m_starts[2 * row + 2] - m_starts[2 * row] +
                                                m_tokenizer->pairFormat().specialTokens());
}

} // namespace lathe
