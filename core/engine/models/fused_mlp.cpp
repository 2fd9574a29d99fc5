#include "engine/models/fused_mlp.h"

#include "engine/layers/dropout.h"

#include <ATen/Parallel.h>

#include <numeric>

namespace lathe {
namespace {

constexpr std::int64_t mostFusedWeights = 250'000; // more weights do not fit in a core's cache
constexpr std::size_t leastRowsForAThread = 32;

float* gradientOf(const at::Tensor& weight)
{
    if (!weight.grad().defined())
        weight.mutable_grad() = at::zeros(weight.sizes());
    return weight.mutable_grad().mutable_data_ptr<float>();
}

} // namespace

bool FusedMlp::suits(const NetworkShape& shape, const Runtime& runtime)
{
    return !shape.readsSequences() && runtime.device.is_cpu() && runtime.precision == at::kFloat &&
           shape.parameterCount() <= mostFusedWeights;
}

FusedMlp::FusedMlp(const NetworkShape& shape, const NamedTensors& weights, int threads,
                   double dropout)
{
    std::vector<std::size_t> widths{static_cast<std::size_t>(shape.inputs)};
    const std::vector<NetworkShape::Weight> inOrder = shape.weights();
    for (std::size_t i = 0; i < inOrder.size(); i += 2) {
        m_layers.emplace_back(weights.at(inOrder[i].name), weights.at(inOrder[i + 1].name));
        widths.push_back(inOrder[i].shape[0]);
    }
    for (int i = 0; i < std::min(threads, 16); ++i)
        m_passes.emplace_back(widths, dropout);
}

double FusedMlp::addGradients(const ExampleTensors& set, std::span<const std::size_t> rows,
                              const std::vector<float>& classWeights, double factor)
{
    std::vector<MlpPass::Layer> values;
    std::vector<MlpPass::Layer> gradients;
    for (const auto& [weight, bias] : m_layers) {
        values.push_back({weight.mutable_data_ptr<float>(), bias.mutable_data_ptr<float>()});
        gradients.push_back({gradientOf(weight), gradientOf(bias)});
    }
    const std::uint64_t key = drawDropoutKey();
    m_inputs.resize(rows.size() * set.width());
    const std::size_t shards =
        std::clamp<std::size_t>(rows.size() / leastRowsForAThread, 1, m_passes.size());
    std::vector<double> losses(shards);
    at::parallel_for(0, std::ssize(losses), 1, [&](std::int64_t first, std::int64_t last) {
        for (std::size_t shard = first; std::cmp_less(shard, last); ++shard) {
            std::vector<MlpPass::Row> own;
            for (std::size_t i = rows.size() * shard / shards;
                 i < rows.size() * (shard + 1) / shards; ++i) {
                const LabelledExample& example = set.examples()[rows[i]];
                float* inputs = &m_inputs[i * set.width()];
                set.writeInputs(rows[i], inputs);
                own.push_back({inputs, example.label,
                               static_cast<float>(classWeights[example.label] * factor), key + i});
            }
            losses[shard] = m_passes[shard].run(values, own);
        }
    });
    for (std::size_t shard = 0; shard < shards; ++shard)
        m_passes[shard].addGradientsTo(gradients);
    return std::accumulate(losses.begin(), losses.end(), 0.0) / factor;
}

} // namespace lathe
