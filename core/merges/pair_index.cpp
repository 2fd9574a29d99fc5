#include "merges/pair_index.h"

#include "base/error.h"

#include <bit>

namespace lathe {

PairIndex::PairIndex(std::vector<std::int64_t> keys, TokenId vocabulary)
    : m_keys(std::move(keys)), m_slots(std::bit_ceil(3 * m_keys.size() + 1), absent),
      m_vocabulary(vocabulary)
{
    for (std::size_t i = 0; i < m_keys.size(); ++i) {
        if (m_keys[i] <= (i == 0 ? -1 : m_keys[i - 1]) || m_keys[i] >= m_vocabulary * m_vocabulary)
            throw InputError(msg("key %1 is out of order, or beyond the vocabulary", i));
        m_slots[slotOf(m_keys[i])] = static_cast<std::int32_t>(i);
    }
}

std::size_t PairIndex::slotOf(std::int64_t key) const
{
    const std::size_t mask = m_slots.size() - 1;
    std::size_t slot = (static_cast<std::uint64_t>(key) * 0x9E3779B97F4A7C15 >> 32) & mask;
    while (m_slots[slot] != absent && m_keys[m_slots[slot]] != key)
        slot = (slot + 1) & mask;
    return slot;
}

std::vector<std::int32_t> PairIndex::pairsOf(const TokenIds& tokens) const
{
    std::vector<std::int32_t> pairs(tokens.size(), absent);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] < 0 || tokens[i] >= m_vocabulary)
            throw Error(msg("The token id %1 is beyond the model's vocabulary.", tokens[i]));
        if (i > 0)
            pairs[i - 1] = m_slots[slotOf(tokens[i - 1] * m_vocabulary + tokens[i])];
    }
    return pairs;
}

std::int64_t bucketOf(TokenId left, TokenId right, std::int64_t buckets)
{
    return (left * std::int64_t{2654435761} + right * std::int64_t{40503}) % buckets;
}

} // namespace lathe
