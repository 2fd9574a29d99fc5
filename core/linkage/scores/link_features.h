#pragma once

#include "linkage/scores/group_weights.h"

namespace lathe {

/// Describes two records, or two groups of records, to the model that labels train.
class LinkFeatures {
public:
    LinkFeatures(const ComparedRecords& records, const MatchWeights& weights);

    /// For each feature, how far its coefficient is expected to be from 0 (a standard deviation).
    const std::vector<float>& spreads() const { return m_spreads; }
    /// Two features are left for a pair's RivalCosts, from this id on.
    static constexpr std::uint32_t firstRivalFeature = 0;

    /// Replaces `features`, and returns the log-odds without labels, as linkLogit() does.
    float describe(Members one, Members other, std::vector<Term>& features) const;

private:
    /// The words of a Text column.
    struct Vocabulary {
        TextPool words;
        std::vector<float> rarity; ///< by word, from 0 to 1
        Ragged<std::uint32_t> ofValue;
        std::uint32_t firstFeature = 0;
    };

    void describeWords(std::size_t column, const PooledColumn& pooled, std::uint32_t firstFeature,
                       std::vector<Term>& features) const;

    const ComparedRecords& m_records;
    const MatchWeights& m_weights;
    std::vector<Vocabulary> m_vocabularies; ///< by column
    std::vector<float> m_spreads;
};

} // namespace lathe
