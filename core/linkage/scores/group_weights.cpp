#include "linkage/scores/group_weights.h"

#include <cmath>

namespace lathe {
namespace {

/// The commonest values of an even sample of a group, each with its share of them.
class CommonValues {
public:
    CommonValues(const ComparedColumn& column, Members members)
    {
        const std::size_t sampled = std::min(members.size(), m_values.size());
        for (std::size_t draw = 0; draw < sampled; ++draw) {
            const std::uint32_t value =
                column.valueOf[members[sampled == members.size()
                                           ? draw
                                           : draw * members.size() / m_values.size()]];
            if (value == ComparedColumn::missing)
                continue;
            std::size_t place = 0;
            while (place < m_size && m_values[place].id != value)
                ++place;
            m_size = std::max(m_size, place + 1);
            m_values[place] = {value, m_values[place].weight + 1};
            for (; place > 0 && m_values[place].weight > m_values[place - 1].weight; --place)
                std::swap(m_values[place], m_values[place - 1]);
        }
        m_size = std::min<std::size_t>(m_size, 6);
        for (const Term& value : values())
            m_total += value.weight;
    }

    std::span<const Term> values() const { return std::span(m_values).first(m_size); }
    float total() const { return m_total; }

private:
    std::array<Term, 24> m_values{};
    std::size_t m_size = 0;
    float m_total = 0;
};

} // namespace

PooledColumn poolColumn(const ComparedRecords& records, const MatchWeights& weights,
                        std::size_t column, Members one, Members other)
{
    // 1 would average the likelihood ratios, and 0 their logs.
    constexpr float softness = 0.5F;
    const ComparedColumn& values = records.columns[column];
    const CommonValues ones(values, one);
    const CommonValues others(values, other);
    PooledColumn pooled;
    if (ones.values().size() == 1 && others.values().size() == 1) {
        pooled.one = ones.values()[0].id;
        pooled.other = others.values()[0].id;
        pooled.comparison = compareValues(values, pooled.one, pooled.other);
        pooled.weight = pooled.meanWeight =
            weights.weight(column, pooled.comparison, pooled.one, pooled.other);
        return pooled;
    }
    float best = 0;
    float sum = 0;
    for (const Term& value : ones.values()) {
        for (const Term& otherValue : others.values()) {
            const Comparison comparison = compareValues(values, value.id, otherValue.id);
            const float weight = weights.weight(column, comparison, value.id, otherValue.id);
            const float share = value.weight * otherValue.weight / (ones.total() * others.total());
            const float term = share * std::exp(softness * weight);
            sum += term;
            pooled.meanWeight += share * weight;
            if (term > best) {
                best = term;
                pooled.one = value.id;
                pooled.other = otherValue.id;
                pooled.comparison = comparison;
            }
        }
    }
    pooled.weight = sum > 0 ? std::log(sum) / softness : 0;
    return pooled;
}

float linkPrior(const MatchWeights& weights, std::size_t oneSize, std::size_t otherSize)
{
    return weights.prior + std::log(static_cast<float>(std::max(oneSize, otherSize))) +
           std::log(static_cast<float>(std::min(oneSize, otherSize))) / 4;
}

float linkLogit(const ComparedRecords& records, const MatchWeights& weights, Members one,
                Members other)
{
    float logit = linkPrior(weights, one.size(), other.size());
    for (std::size_t column = 0; column < records.columns.size(); ++column)
        logit += poolColumn(records, weights, column, one, other).weight;
    return logit;
}

} // namespace lathe
