#include "data/datasets/pairs/token_pairs.h"

#include "data/datasets/pairs/joined_codes.h"
#include "data/datasets/pairs/record_text.h"
#include "system/parallel.h"

#include <algorithm>
#include <unordered_map>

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

std::string Truncation::prepared(std::string_view record) const
{
    return joinsCodes ? withJoinedCodes(record, fields) : std::string(record);
}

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
    const PlacedTokens left(tokenizer, truncation.prepared(pair.left), truncation.fields);
    const PlacedTokens right(tokenizer, truncation.prepared(pair.right), truncation.fields);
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

std::vector<TokenPair> PairTokenizer::tokenize(std::span<const TextPair> pairs, int threads) const
{
    constexpr std::size_t pairsInATask = 256;
    std::vector<TokenPair> tokens(pairs.size());
    runInOrder(threads, (pairs.size() + pairsInATask - 1) / pairsInATask, [&](std::size_t task) {
        std::unordered_map<std::string_view, TokenIds> known;
        const auto idsOf = [&](std::string_view text) {
            const auto [entry, isNew] = known.try_emplace(text);
            if (isNew)
                entry->second = m_tokenizer.encode(m_truncation.prepared(text));
            return entry->second;
        };
        const std::size_t end = std::min(pairs.size(), (task + 1) * pairsInATask);
        for (std::size_t i = task * pairsInATask; i < end; ++i)
            tokens[i] = shortened(pairs[i], {idsOf(pairs[i].left), idsOf(pairs[i].right)});
        return [] {};
    });
    return tokens;
}

bool PairTokenizer::isTooLong(const TokenPair& whole) const
{
    return whole.left.size() + whole.right.size() + m_tokenizer.pairFormat().specialTokens() >
           m_truncation.maxLength;
}

TokenPair PairTokenizer::shortened(const TextPair& pair, TokenPair whole) const
{
    if (!isTooLong(whole))
        return whole;
    if (!m_truncation.fields.empty()) {
        const std::array<CutRecord, 2> records = cutPair(m_tokenizer, pair, m_truncation);
        return {records[0].keptIds(), records[1].keptIds()};
    }
    // At most maxLength tokens of a side are ever read. The longer side keeps one more, since
    // truncation depends on which was longer.
    const auto kept = [&](const TokenIds& own, const TokenIds& other) {
        const std::size_t limit = m_truncation.maxLength + (own.size() > other.size() ? 1 : 0);
        return TokenIds(own.data(), own.data() + std::min(own.size(), limit));
    };
    return {kept(whole.left, whole.right), kept(whole.right, whole.left)};
}

EncodedPair PairTokenizer::join(const TokenPair& pair, bool swapped) const
{
    return m_tokenizer.pairFormat().join(swapped ? pair.right : pair.left,
                                         swapped ? pair.left : pair.right, m_truncation.maxLength);
}

std::vector<EncodedPair> PairTokenizer::encode(std::span<const TextPair> pairs, int threads) const
{
    std::vector<EncodedPair> encoded;
    encoded.reserve(pairs.size());
    for (TokenPair& pair : tokenize(pairs, threads))
        encoded.push_back(join(std::exchange(pair, {})));
    return encoded;
}

bool PairTokenizer::truncates(const TextPair& pair) const
{
    return isTooLong({m_tokenizer.encode(m_truncation.prepared(pair.left)),
                      m_tokenizer.encode(m_truncation.prepared(pair.right))});
}

} // namespace lathe
