#include "linkage/scores/agreement.h"

#include "linkage/records/disjoint_sets.h"

#include <cmath>

namespace lathe {
namespace {

/// Measures a pair's share of agreeing information.
class AgreementMeter {
public:
    explicit AgreementMeter(const ComparedRecords& records) : m_records(records)
    {
        const auto all = static_cast<float>(records.copies.size() + 1);
        for (const ComparedColumn& column : records.columns) {
            std::vector<float>& nats = m_information.emplace_back(column.values.size());
            for (std::size_t value = 1; value < nats.size(); ++value) {
                // Long text, such as a description, counts for less.
                const auto bytes = static_cast<float>(column.values[value].size());
                nats[value] = std::min(1.0F, 80 * 80 / (bytes * bytes)) *
                              std::log(all / static_cast<float>(column.counts[value]));
            }
        }
    }

    /// `known` has the pair's comparisons, or is empty.
    float operator()(RecordPair pair, std::span<const Comparison> known = {}) const
    {
        float agreed = 0;
        float total = 1e-6F;
        for (std::size_t place = 0; place < m_information.size(); ++place) {
            const ComparedColumn& column = m_records.columns[place];
            const std::uint32_t left = column.valueOf[pair.left];
            const std::uint32_t right = column.valueOf[pair.right];
            const auto [similarity, codes] =
                known.empty() ? compareValues(column, left, right) : known[place];
            const float own = std::min(m_information[place][left], m_information[place][right]);
            const float ofCodes = codes == Comparison::Differ    ? 0.4F
                                  : codes == Comparison::Overlap ? 0.7F
                                                                 : 1;
            agreed += own * ofCodes * static_cast<float>(similarity) / Comparison::equal;
            total += own;
        }
        return agreed / total;
    }

private:
    const ComparedRecords& m_records;
    std::vector<std::vector<float>> m_information; ///< by column and value
};

/// How much each column can tell records apart.
std::vector<double> varietyOfColumns(const ComparedRecords& records)
{
    std::vector<double> variety(records.columns.size());
    std::ranges::transform(records.columns, variety.begin(), [](const ComparedColumn& column) {
        return std::log(static_cast<double>(column.values.size()));
    });
    return variety;
}

} // namespace

std::vector<float> agreementShares(const ComparedRecords& records, const Candidates& candidates,
                                   const Workers& workers)
{
    const AgreementMeter agreementOf(records);
    std::vector<float> shares(candidates.size());
    workers.forEach(shares.size(), [&](std::size_t pair) {
        shares[pair] = agreementOf(candidates.pairs[pair], candidates.of(pair));
    });
    return shares;
}

std::vector<RecordPair> nearCopies(const ComparedRecords& records, const Candidates& candidates,
                                   std::span<const float> agreement)
{
    const std::vector<double> variety = varietyOfColumns(records);
    double usual = 0;
    for (std::size_t column = 0; column < variety.size(); ++column)
        usual += variety[column] * (1 - records.columns[column].counts[ComparedColumn::missing] /
                                            static_cast<double>(records.copies.size()));
    std::vector<RecordPair> pairs;
    for (std::size_t pair = 0; pair < candidates.size(); ++pair) {
        double shared = 0;
        for (std::size_t column = 0; agreement[pair] >= 0.9F && column < variety.size(); ++column)
            shared +=
                candidates.of(pair)[column].similarity == Comparison::unknown ? 0 : variety[column];
        if (shared > 0.65 * usual)
            pairs.push_back(candidates.pairs[pair]);
    }
    return pairs;
}

std::vector<std::uint32_t> guessEntities(const ComparedRecords& records,
                                         const Candidates& candidates,
                                         std::span<const float> agreement)
{
    constexpr float mostly = 0.7F;
    constexpr std::size_t levels = 32;
    const auto surestFirst = Ragged<RecordPair>::grouped(levels, [&](const auto& add) {
        for (std::size_t pair = 0; pair < candidates.size(); ++pair) {
            if (agreement[pair] >= mostly)
                add(static_cast<std::size_t>(std::max(0.0F, 1 - agreement[pair]) * levels),
                    candidates.pairs[pair]);
        }
    });
    const std::vector<double> variety = varietyOfColumns(records);
    // A group stands for its fullest record and, of those, the one with the commonest values.
    const auto rankOf = [&](RecordIndex record) {
        std::pair<double, double> rank;
        for (std::size_t place = 0; place < variety.size(); ++place) {
            const ComparedColumn& column = records.columns[place];
            if (const std::uint32_t value = column.valueOf[record];
                value != ComparedColumn::missing)
                rank = {rank.first + variety[place], rank.second + std::log(column.counts[value])};
        }
        return rank;
    };
    const AgreementMeter agreementOf(records);
    DisjointSets groups(records.size());
    RecordPair refused;
    for (const RecordPair& pair : surestFirst.items()) {
        const auto roots = RecordPair::of(groups.rootOf(pair.left), groups.rootOf(pair.right));
        if (roots.left == roots.right || roots == refused)
            continue;
        if (agreementOf(roots) < mostly)
            refused = roots;
        else if (rankOf(roots.left) < rankOf(roots.right))
            groups.unite(roots.left, roots.right);
        else
            groups.unite(roots.right, roots.left);
    }
    return groups.roots();
}

} // namespace lathe
