#include "linkage/scores/match_weights.h"

#include <cmath>

namespace lathe {

std::vector<float> MatchWeights::logits(const ComparedRecords& records,
                                        const Candidates& candidates, const Workers& workers) const
{
    std::vector<float> logits(candidates.size(), prior);
    const auto addWeights = [&](std::size_t pair) {
        const auto [left, right] = candidates.pairs[pair];
        const std::span<const Comparison> comparisons = candidates.of(pair);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::vector<std::uint32_t>& valueOf = records.columns[column].valueOf;
            logits[pair] += weight(column, comparisons[column], valueOf[left], valueOf[right]);
        }
    };
    workers.forEach(candidates.size(), addWeights, 32768);
    return logits;
}

void MatchWeights::countValues(const ComparedRecords& records,
                               std::span<const std::uint32_t> groupOf)
{
    const auto groups = Ragged<RecordIndex>::grouped(records.size(), [&](const auto& add) {
        for (RecordIndex record = 0; record < records.size(); ++record)
            add(groupOf[record], record);
    });
    columns.resize(records.columns.size());
    for (std::size_t place = 0; place < columns.size(); ++place) {
        const ComparedColumn& column = records.columns[place];
        std::vector<float> holders(column.values.size());
        std::vector<std::size_t> lastGroup(column.values.size(), SIZE_MAX);
        for (std::size_t group = 0; group < groups.size(); ++group) {
            for (const RecordIndex record : groups[group]) {
                const std::uint32_t value = column.valueOf[record];
                holders[value] += std::exchange(lastGroup[value], group) == group ? 0.0F : 1.0F;
            }
        }
        // A value that one group holds counts as one that two hold: they are being compared.
        double sum = 1;
        double squares = 1;
        for (std::size_t value = 1; value < holders.size(); ++value) {
            sum += holders[value];
            squares += double{holders[value]} * holders[value];
        }
        const double usual = std::max(squares / sum, 2.0);
        for (float& count : holders)
            count = static_cast<float>(std::log(usual / std::max(count, 2.0F)));
        columns[place].rarity = std::move(holders);
    }
}

} // namespace lathe
