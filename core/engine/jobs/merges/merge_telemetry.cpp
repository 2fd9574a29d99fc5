#include "engine/jobs/merges/merge_telemetry.h"

namespace lathe {
namespace {

enum MergeCount { BaseTokens, EligibleEdges, ChosenEdges, PositiveEdges, MarginalSum, MergeCounts };

} // namespace

MergeTelemetry::MergeTelemetry(std::int64_t rows)
    : m_stepCounts(MergeCounts), m_counts(at::zeros({MergeCounts})), m_rowUse(at::zeros({rows}))
{
}

void MergeTelemetry::observe(const MergePooling& pooling)
{
    std::vector<double>& counts = m_stepCounts;
    counts[BaseTokens] += static_cast<double>(pooling.scores().size());
    counts[EligibleEdges] += static_cast<double>(pooling.edgePlaces().size());
    for (std::size_t edge = 0; edge < pooling.edgePlaces().size(); ++edge) {
        const std::int64_t place = pooling.edgePlaces()[edge];
        const bool chosen = pooling.pass().chosen[place] != 0;
        counts[ChosenEdges] += chosen ? 1 : 0;
        counts[PositiveEdges] += pooling.scores()[place] > 0 ? 1 : 0;
        counts[MarginalSum] += pooling.marginals()[place];
        m_stepUses.push_back(2 * pooling.edgeRows()[edge] + (chosen ? 1 : 0));
    }
}

void MergeTelemetry::endStep(const Ranks& ranks)
{
    ranks.allReduce(m_stepCounts);
    for (std::size_t i = 0; i < m_stepCounts.size(); ++i)
        m_counts.mutable_data_ptr<float>()[i] +=
            static_cast<float>(std::exchange(m_stepCounts[i], 0));
    const at::Tensor uses = ranks.allGather(at::tensor(std::exchange(m_stepUses, {})));
    auto* rowUse = m_rowUse.mutable_data_ptr<float>();
    for (const std::int64_t use : std::span(uses.const_data_ptr<std::int64_t>(), uses.numel()))
        rowUse[use / 2] = std::max(rowUse[use / 2], static_cast<float>(1 + use % 2));
}

MetricValues MergeTelemetry::take()
{
    const std::vector<float> counts = floatsOf(m_counts);
    const double edges = std::max(1.0F, counts[EligibleEdges]);
    MetricValues values{{"merges/base_tokens", counts[BaseTokens]},
                        {"merges/effective_tokens", counts[BaseTokens] - counts[ChosenEdges]},
                        {"merges/eligible_edges", counts[EligibleEdges]},
                        {"merges/rate", counts[ChosenEdges] / std::max(1.0F, counts[BaseTokens])},
                        {"merges/positive_share", counts[PositiveEdges] / edges},
                        {"merges/mean_marginal", counts[MarginalSum] / edges},
                        {"merges/buckets_touched", m_rowUse.ge(1).sum().item<double>()},
                        {"merges/buckets_chosen", m_rowUse.ge(2).sum().item<double>()}};
    m_counts.zero_();
    m_rowUse.zero_();
    return values;
}

} // namespace lathe
