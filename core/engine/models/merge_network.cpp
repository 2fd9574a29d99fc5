#include "engine/models/merge_network.h"

#include "base/random.h"
#include "jobs/step_plan.h"

#include <cmath>

namespace lathe {

MergeNetwork::MergeNetwork(const MergeBase& base, at::Device device, double standardDeviation,
                           double bias, std::int64_t seed)
    : m_base(base), m_device(device), m_rowOfPair(base.pairs.size())
{
    const MergeConfig& config = base.config;
    for (std::size_t pair = 0; pair < base.pairs.size(); ++pair)
        m_rowOfPair[pair] = bucketOf(base.pairs.left(pair), base.pairs.right(pair), config.buckets);
    std::vector<std::int64_t> reached = m_rowOfPair;
    std::ranges::sort(reached);
    reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
    for (std::int64_t& row : m_rowOfPair)
        row = std::ranges::lower_bound(reached, row) - reached.begin();
    m_rows = std::ssize(reached);

    Random random{seed, DrawHead};
    const auto uniform = [&](std::int64_t rows, double bound) {
        at::Tensor values = at::empty({rows, config.dim}, at::kFloat);
        std::generate_n(values.mutable_data_ptr<float>(), values.numel(),
                        [&] { return bound * (2 * random.uniform() - 1); });
        return values;
    };
    m_weights["embedding"] = uniform(config.vocabulary, standardDeviation * std::sqrt(3));
    if (m_rows > 0) {
        const double xavier = std::sqrt(6 / static_cast<double>(config.rank + config.dim));
        m_weights["left_projection"] = uniform(config.rank, xavier);
        m_weights["right_projection"] = uniform(config.rank, xavier);
        m_weights["interaction_weight"] = at::zeros({config.rank});
        m_weights["score_hash"] = at::zeros({m_rows});
        m_weights["merged"] = at::zeros({m_rows, config.dim});
        m_weights["language_bias"] = at::full({std::ssize(config.languages)}, bias, at::kFloat);
    }
    for (auto& [name, tensor] : m_weights)
        tensor = tensor.to(device).requires_grad_(true);
}

at::Tensor MergeNetwork::lowRankScores(const at::Tensor& vectors, const at::Tensor& left,
                                       const at::Tensor& right) const
{
    const auto codes = [&](const char* projection) {
        return at::tanh(at::linear(vectors, weight(projection)));
    };
    const at::Tensor products = codes("left_projection").index_select(0, left) *
                                codes("right_projection").index_select(0, right);
    return at::mv(products, weight("interaction_weight")) / std::sqrt(m_base.config.rank);
}

PairScores MergeNetwork::pairScores() const
{
    if (m_rows == 0)
        return {.bias = std::vector<float>(m_base.config.languages.size())};
    const c10::NoGradGuard noGradients;
    const at::Tensor keys = onDevice(m_base.pairs.keys());
    const TokenId vocabulary = m_base.config.vocabulary;
    PairScores scores;
    scores.hashed = floatsOf(weight("score_hash").index_select(0, onDevice(m_rowOfPair)));
    scores.lowRank = floatsOf(lowRankScores(weight("embedding"), keys.floor_divide(vocabulary),
                                            keys.remainder(vocabulary)));
    scores.bias = floatsOf(weight("language_bias"));
    return scores;
}

CompiledTable MergeNetwork::compile(const PairScores& scores) const
{
    const at::Tensor merged = m_rows > 0 ? weight("merged").detach().cpu() : at::Tensor();
    const std::int64_t dim = m_base.config.dim;
    return {m_base, scores, floatsOf(weight("embedding")), [&](std::size_t pair) {
                return std::span(merged.const_data_ptr<float>() + rowOf(pair) * dim, dim);
            }};
}

std::vector<float> floatsOf(const at::Tensor& tensor)
{
    const at::Tensor onHost = tensor.detach().cpu().contiguous();
    return {onHost.const_data_ptr<float>(), onHost.const_data_ptr<float>() + onHost.numel()};
}

} // namespace lathe
