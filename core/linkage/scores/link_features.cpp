#include "linkage/scores/link_features.h"

#include "linkage/records/normal_form.h"

#include <cmath>

namespace lathe {
namespace {

enum LinkFeature : std::uint32_t {
    LeftRivals = LinkFeatures::firstRivalFeature,
    RightRivals,
    Intercept,
    Logit,
    LargerGroup,
    SmallerGroup,
    LinkFeatureCount
};

/// Each column has these. With one table, "left" is the side that lacks less of the other.
enum ColumnFeature : std::uint32_t {
    Weight,
    Discord, ///< how much worse the groups' values agree on average than at best
    Known,
    Similarity,
    Equal,
    Unlike,
    Alike,
    FirstCodes,
    LeftLacked = FirstCodes + Comparison::NoCodes, ///< the share of its words that the other lacks
    RightLacked,
    LeftRarestLacked,
    RightRarestLacked,
    BothLack,
    ColumnFeatureCount
};

/// Longer text has so many words that single ones say little.
constexpr std::size_t mostWordFeatures = 24;

/// Whether `text` has the word, an abbreviation of it, or a longer form.
bool holdsWord(std::string_view text, std::string_view word)
{
    bool holds = false;
    forEachWord(text, [&](std::string_view other) {
        holds = holds || other == word ||
                (std::min(other.size(), word.size()) >= 3 && !hasDigit(word) &&
                 (other.starts_with(word) || word.starts_with(other)));
    });
    return holds || (word.size() >= 4 && text.find(word) != std::string_view::npos);
}

} // namespace

LinkFeatures::LinkFeatures(const ComparedRecords& records, const MatchWeights& weights)
    : m_records(records), m_weights(weights), m_vocabularies(records.columns.size())
{
    m_spreads = {0.4F, 0.4F, 3, 0.3F, 0.5F, 0.5F}; // in the order of LinkFeature
    for (std::size_t column = 0; column < records.columns.size(); ++column) {
        m_spreads.insert(m_spreads.end(), Known, 0.3F);
        m_spreads.insert(m_spreads.end(), LeftLacked - Known, 1.0F);
        m_spreads.insert(m_spreads.end(), ColumnFeatureCount - LeftLacked, 1.3F);
    }
    for (std::size_t place = 0; place < records.columns.size(); ++place) {
        const ComparedColumn& column = records.columns[place];
        if (column.kind != ValueKind::Text)
            continue;
        Vocabulary& vocabulary = m_vocabularies[place];
        std::vector<std::uint32_t> words;
        for (std::size_t value = 0; value < column.values.size(); ++value) {
            words.clear();
            forEachWord(column.values[value], [&](std::string_view word) {
                words.push_back(vocabulary.words.add(word));
            });
            std::ranges::sort(words);
            words.erase(std::unique(words.begin(), words.end()), words.end());
            vocabulary.ofValue.add(words);
        }
        vocabulary.rarity.resize(vocabulary.words.size());
        for (const std::uint32_t word : vocabulary.ofValue.items())
            ++vocabulary.rarity[word];
        const float rarest = std::log(static_cast<float>(column.values.size() + 1));
        for (float& count : vocabulary.rarity)
            count = 1 - std::log(count) / rarest;
        vocabulary.firstFeature = static_cast<std::uint32_t>(m_spreads.size());
        m_spreads.insert(m_spreads.end(), vocabulary.words.size(), 0.7F);
    }
}

void LinkFeatures::describeWords(std::size_t column, const PooledColumn& pooled,
                                 std::uint32_t firstFeature, std::vector<Term>& features) const
{
    const Vocabulary& vocabulary = m_vocabularies[column];
    const std::array values{pooled.one, pooled.other};
    std::array<float, 2> lacked{};
    std::array<float, 2> rarest{};
    for (const std::size_t side : {0, 1}) {
        const std::span<const std::uint32_t> words = vocabulary.ofValue[values[side]];
        const std::span<const std::uint32_t> others = vocabulary.ofValue[values[1 - side]];
        const bool isShort = std::max(words.size(), others.size()) <= mostWordFeatures;
        float total = 0;
        for (const std::uint32_t word : words) {
            total += vocabulary.rarity[word];
            if (std::ranges::binary_search(others, word) ||
                (isShort && holdsWord(m_records.columns[column].values[values[1 - side]],
                                      vocabulary.words[word])))
                continue;
            lacked[side] += vocabulary.rarity[word];
            rarest[side] = std::max(rarest[side], vocabulary.rarity[word]);
            if (isShort)
                features.push_back({vocabulary.firstFeature + word, 1});
        }
        lacked[side] /= total;
    }
    const std::size_t left = m_records.isOneTable() && lacked[1] < lacked[0] ? 1 : 0;
    features.insert(features.end(), {{firstFeature + LeftLacked, lacked[left]},
                                     {firstFeature + RightLacked, lacked[1 - left]},
                                     {firstFeature + LeftRarestLacked, rarest[left]},
                                     {firstFeature + RightRarestLacked, rarest[1 - left]},
                                     {firstFeature + BothLack, std::min(rarest[0], rarest[1])}});
}

float LinkFeatures::describe(Members one, Members other, std::vector<Term>& features) const
{
    const auto [smaller, larger] = std::minmax({one.size(), other.size()});
    features = {{Intercept, 1},
                {LargerGroup, std::log(static_cast<float>(larger))},
                {SmallerGroup, std::log(static_cast<float>(smaller))}};
    float logit = linkPrior(m_weights, one.size(), other.size());
    for (std::size_t column = 0; column < m_records.columns.size(); ++column) {
        const PooledColumn pooled = poolColumn(m_records, m_weights, column, one, other);
        logit += pooled.weight;
        const auto [percent, codes] = pooled.comparison;
        if (percent == Comparison::unknown)
            continue;
        const auto first =
            static_cast<std::uint32_t>(LinkFeatureCount + column * ColumnFeatureCount);
        const float similarity = static_cast<float>(percent) / 100;
        features.insert(features.end(),
                        {{first + Weight, pooled.weight},
                         {first + Discord, pooled.weight - pooled.meanWeight},
                         {first + Known, 1},
                         {first + Similarity, 2 * similarity - 1},
                         {first + Equal, percent == Comparison::equal ? 1.0F : 0.0F},
                         {first + Unlike, 4 * std::max(0.0F, 0.45F - similarity)},
                         {first + Alike, 4 * std::max(0.0F, similarity - 0.75F)}});
        if (codes != Comparison::NoCodes)
            features.push_back({first + FirstCodes + codes, 1});
        if (m_records.columns[column].kind == ValueKind::Text && percent != Comparison::equal)
            describeWords(column, pooled, first, features);
    }
    features.push_back({Logit, logit});
    return logit;
}

} // namespace lathe
