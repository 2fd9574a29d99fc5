#include "linkage/scores/weight_estimation.h"

#include "linkage/scores/column_tally.h"
#include "linkage/scores/entity_pairs.h"

namespace lathe {
namespace {

/// How much a pair counts as a match and as a non-match. The two need not add up to 1.
struct PairMasses {
    float match = 0;
    float other = 0;
};

/// Plain EM finds the largest class of similar pairs, whether those are matches or neighbours in
/// one street. So a pair counts as a match only as far as most of its information agrees.
///
/// Between two tables, the share of records that find a partner sets how strict that is. Where most
/// do, a pair that beats its rivals is a match even if it agrees far less than usual, and shows how
/// much matches differ. Where few do, most such pairs are only the nearest non-match.
class WeightEstimation {
public:
    WeightEstimation(const ComparedRecords& records, const Candidates& candidates,
                     std::span<const float> agreement, Relation relation,
                     std::vector<std::uint32_t> entityOf, std::int64_t seed, const Workers& workers)
        : m_records(records), m_candidates(candidates), m_agreement(agreement),
          m_relation(relation), m_workers(workers),
          m_entities(records, candidates, std::move(entityOf), seed, workers),
          m_masses(candidates.size())
    {
    }

    MatchWeights run()
    {
        m_weights.countValues(m_records, m_entities.groupOf);
        m_weights.prior = -30;
        for (std::size_t pair = 0; pair < m_masses.size(); ++pair)
            m_masses[pair].other = m_entities.isOneEntity(m_candidates.pairs[pair]) ? 0 : 1;
        maximise();
        m_weights.prior =
            static_cast<float>(std::log(m_entities.fewerEntities / 2 / m_entities.count));
        for (int round = 0; round < 8; ++round) {
            if (m_relation == Relation{})
                expectWithoutRivals();
            else
                expectAmongRivals();
            maximise();
            m_weights.prior =
                static_cast<float>(m_records.isOneTable() ? priorInOneTable() : priorInTwoTables());
        }
        return std::move(m_weights);
    }

private:
    float trustIn(std::size_t pair, float neededAgreement) const
    {
        return sigmoid(20 * (m_agreement[pair] - neededAgreement));
    }

    void expectWithoutRivals()
    {
        const std::vector<float> logits = m_weights.logits(m_records, m_candidates, m_workers);
        m_workers.forEach(logits.size(), [&](std::size_t pair) {
            const float match = sigmoid(logits[pair]) * trustIn(pair, 0.52F);
            m_masses[pair] = {match,
                              m_entities.isOneEntity(m_candidates.pairs[pair]) ? 0 : 1 - match};
        });
    }

    std::vector<float> probabilitiesAmongRivals(std::vector<float> logits, float boost) const
    {
        for (float& logit : logits)
            logit += boost;
        const auto costs = rivalCosts(m_candidates.pairs, logits, m_records.size(), m_relation);
        m_workers.forEach(logits.size(), [&](std::size_t pair) {
            logits[pair] = sigmoid(logits[pair] - costs[pair][0] - costs[pair][1]);
        });
        return logits;
    }

    float medianAgreement(std::span<const float> probabilities) const
    {
        std::array<double, 101> byPercent{};
        for (std::size_t pair = 0; pair < probabilities.size(); ++pair)
            byPercent[static_cast<std::size_t>(100 * m_agreement[pair])] += probabilities[pair];
        std::partial_sum(byPercent.begin(), byPercent.end(), byPercent.begin());
        return static_cast<float>(std::ranges::lower_bound(byPercent, byPercent.back() / 2) -
                                  byPercent.begin()) /
               100;
    }

    void expectAmongRivals()
    {
        const std::vector<float> logits = m_weights.logits(m_records, m_candidates, m_workers);
        const std::vector<float> matching = probabilitiesAmongRivals(logits, 0);
        const std::vector<float> winning = probabilitiesAmongRivals(logits, 6);
        const float needed = std::max(0.6F - 0.35F * m_overlap, medianAgreement(matching) - 0.4F);
        const float credit = std::min(1.0F, 1.3F * m_overlap);
        m_workers.forEach(logits.size(), [&](std::size_t pair) {
            const float onlyWinning = std::max(0.0F, winning[pair] - matching[pair]);
            const float trust = trustIn(pair, needed);
            m_masses[pair] = {trust * (matching[pair] + credit * onlyWinning),
                              1 - trust * (matching[pair] + 0.9F * onlyWinning)};
        });
    }

    /// In one table, a record's entity is any of the others', as far as records have duplicates.
    double priorInOneTable() const
    {
        std::vector<float> likeliest(m_records.size());
        for (std::size_t place = 0; place < m_masses.size(); ++place) {
            const RecordPair pair = m_candidates.pairs[place];
            for (const RecordIndex record : {pair.left, pair.right})
                likeliest[record] = std::max(likeliest[record], m_masses[place].match);
        }
        const double duplicated = std::accumulate(likeliest.begin(), likeliest.end(), 1.0);
        return std::log(duplicated / static_cast<double>(m_records.size()) /
                        m_entities.fewerEntities);
    }

    /// Also updates the overlap.
    double priorInTwoTables()
    {
        double matches = 0;
        double entityMatches = 1;
        for (std::size_t pair = 0; pair < m_masses.size(); ++pair) {
            matches += m_masses[pair].match;
            entityMatches += m_masses[pair].match * m_entities.shareOf(m_candidates.pairs[pair]);
        }
        double prior = std::log(entityMatches / (m_entities.count + 1));
        m_overlap = 0;
        // A record with one partner at most is weighed against having none, which may be rare.
        const auto limit = [&](std::size_t tableSize) {
            const double matched = matches / static_cast<double>(tableSize);
            m_overlap = std::max(m_overlap, static_cast<float>(matched));
            prior -= std::log(std::max(0.02, 1 - matched));
        };
        if (m_relation.leftHasOne)
            limit(m_records.leftCount);
        if (m_relation.rightHasOne)
            limit(m_records.size() - m_records.leftCount);
        return prior;
    }

    template <typename MassesOf>
    void tallyPair(const Candidates& pairs, std::size_t pair, const MassesOf& massesOf,
                   std::vector<float>& own, std::vector<ColumnTally>& tallies) const
    {
        constexpr float lookalikeBoost = 3;
        const auto [left, right] = pairs.pairs[pair];
        const std::span<const Comparison> comparisons = pairs.of(pair);
        float logit = m_weights.prior;
        for (std::size_t column = 0; column < own.size(); ++column) {
            const std::vector<std::uint32_t>& valueOf = m_records.columns[column].valueOf;
            own[column] =
                m_weights.weight(column, comparisons[column], valueOf[left], valueOf[right]);
            logit += own[column];
        }
        const PairMasses masses = massesOf(pair, logit);
        for (std::size_t there = 0; there < own.size(); ++there) {
            for (std::size_t here = 0;
                 comparisons[there].similarity == Comparison::equal && here < own.size(); ++here) {
                if (here == there || comparisons[here].similarity == Comparison::unknown)
                    continue;
                tallies[here].equalThere[there] += masses.other;
                tallies[here].equalInBoth[there] +=
                    comparisons[here].similarity == Comparison::equal ? masses.other : 0;
            }
        }
        for (std::size_t column = 0; column < own.size(); ++column) {
            const auto [similarity, codes] = comparisons[column];
            if (similarity == Comparison::unknown)
                continue;
            const auto lookalikeWithout = [&](float weight) {
                return masses.other * sigmoid(logit + lookalikeBoost - weight);
            };
            ColumnTally& tally = tallies[column];
            tally.matches[similarity] += masses.match;
            tally.others[similarity] += masses.other;
            tally.lookalikes[similarity] += lookalikeWithout(own[column]);
            if (m_records.columns[column].kind == ValueKind::Text &&
                similarity != Comparison::equal) {
                tally.matchCodes[codes] += masses.match;
                tally.lookalikeCodes[codes] +=
                    lookalikeWithout(m_weights.columns[column].byCodes[codes]);
            }
        }
    }

    void maximise()
    {
        const std::size_t columns = m_records.columns.size();
        std::vector<ColumnTally> tallies(columns, ColumnTally(columns));
        const auto tallyAll = [&](const Candidates& pairs, const auto& massesOf) {
            // Of very many pairs, an even sample gives the same weights.
            const std::size_t stride = 1 + pairs.size() / 1'500'000;
            const auto scaledMassesOf = [&](std::size_t pair, float logit) {
                const auto [match, other] = massesOf(pair, logit);
                return PairMasses{match * static_cast<float>(stride),
                                  other * static_cast<float>(stride)};
            };
            const auto tallyRange = [&](std::size_t begin, std::size_t end) {
                std::vector<ColumnTally> made(columns, ColumnTally(columns));
                std::vector<float> own(columns);
                for (std::size_t pair = begin; pair < end; pair += stride)
                    tallyPair(pairs, pair, scaledMassesOf, own, made);
                return made;
            };
            m_workers.mapRanges(pairs.size(), 16384, tallyRange, [&](const auto& made) {
                for (std::size_t column = 0; column < columns; ++column)
                    tallies[column].add(made[column]);
            });
        };
        tallyAll(m_candidates, [&](std::size_t pair, float) {
            return PairMasses{m_masses[pair].match,
                              m_masses[pair].other * m_entities.shareOf(m_candidates.pairs[pair])};
        });
        // The candidates miss many pairs of a large cluster, so a random pair may be a match.
        tallyAll(m_entities.sample, [&](std::size_t, float logit) {
            return PairMasses{0, static_cast<float>(m_entities.pairsPerSampled) *
                                     (m_records.isOneTable() ? sigmoid(-logit) : 1)};
        });
        for (std::size_t column = 0; column < columns; ++column)
            tallies[column].setWeights(m_weights.columns[column]);
    }

    const ComparedRecords& m_records;
    const Candidates& m_candidates;
    std::span<const float> m_agreement;
    Relation m_relation;
    const Workers& m_workers;
    EntityPairs m_entities;
    std::vector<PairMasses> m_masses; ///< by candidate
    float m_overlap = 0.6F;           ///< the share of a limited table's records that have a match
    MatchWeights m_weights;
};

} // namespace

MatchWeights estimateWeights(const ComparedRecords& records, const Candidates& candidates,
                             std::span<const float> agreement, Relation relation,
                             std::vector<std::uint32_t> entityOf, std::int64_t seed,
                             const Workers& workers)
{
    return WeightEstimation(records, candidates, agreement, relation, std::move(entityOf), seed,
                            workers)
        .run();
}

} // namespace lathe
