#include "engine/models/network.h"

#include "base/random.h"
#include "engine/layers/dropout.h"
#include "jobs/step_plan.h"
#include "models/architectures/model_folder.h"

#include <numeric>

namespace lathe {
namespace {

std::string layerPrefix(std::size_t layer)
{
    return "layers." + std::to_string(layer) + ".";
}

/// Sinusoidal position encodings: sines in the even channels and cosines in the odd ones.
at::Tensor positionCodes(std::int64_t steps, std::int64_t hiddenSize, at::Device device)
{
    const at::TensorOptions options = at::dtype(at::kFloat).device(device);
    const at::Tensor frequencies = at::exp(at::arange(0, hiddenSize, 2, options) *
                                           (-std::log(1e4) / static_cast<double>(hiddenSize)));
    const at::Tensor angles = at::outer(at::arange(steps, options), frequencies);
    return at::stack({angles.sin(), angles.cos()}, 2).flatten(1).narrow(1, 0, hiddenSize);
}

/// Reverses each sequence in time, and leaves its padding at the end.
at::Tensor reversedInTime(const at::Tensor& values, const at::Tensor& lengths)
{
    if (!lengths.defined())
        return values.flip(1);
    const at::Tensor steps = at::arange(values.size(1), lengths.options());
    const at::Tensor order = (lengths.unsqueeze(1) - 1 - steps).remainder(values.size(1));
    return values.gather(1, order.unsqueeze(2).expand_as(values));
}

/// The mean and the maximum of each channel over time, ignoring padding.
at::Tensor pooledOverTime(const at::Tensor& values, const at::Tensor& real)
{
    if (!real.defined())
        return at::cat({values.mean(1), std::get<0>(values.max(1))}, 1);
    return at::cat({(values * real).sum(1) / real.sum(1),
                    std::get<0>(values.masked_fill(~real, -HUGE_VAL).max(1))},
                   1);
}

/// cuDNN copies a recurrent layer's weights into one block, and warns of that at every step.
class SilentWarnings : public c10::WarningHandler {
    void process(const c10::Warning&) override {}
};

} // namespace

NamedTensors newNetworkWeights(const NetworkShape& shape, at::Device device, std::int64_t seed)
{
    NamedTensors weights;
    Random random{seed, DrawHead};
    for (const NetworkShape::Weight& weight : shape.weights()) {
        const at::Tensor values = at::empty(weight.shape, at::kFloat);
        std::generate_n(values.mutable_data_ptr<float>(), values.numel(),
                        [&] { return weight.centre + weight.bound * (2 * random.uniform() - 1); });
        weights[weight.name] = values.to(device);
    }
    return weights;
}

NamedTensors loadNetworkWeights(const NetworkShape& shape, at::Device device, const Path& folder)
{
    NamedTensors weights = newNetworkWeights(shape, device, 0);
    restoreTensors(folder / weightsFileName, weights);
    return weights;
}

at::Tensor Network::affine(const at::Tensor& values, const std::string& prefix) const
{
    return at::linear(values.to(m_runtime.precision), weight(prefix + "weight"),
                      weight(prefix + "bias"));
}

at::Tensor Network::norm(const at::Tensor& values, const std::string& prefix) const
{
    return at::layer_norm(values, {values.size(-1)}, m_weights.at(prefix + "weight"),
                          m_weights.at(prefix + "bias"));
}

at::Tensor Network::convolve(at::Tensor values, const at::Tensor& real) const
{
    values = values.transpose(1, 2);
    for (std::size_t layer = 0; layer < m_shape.hidden.size(); ++layer) {
        const std::int64_t dilation = std::int64_t{1} << std::min<std::size_t>(layer, 6);
        values = at::conv1d(values, weight(layerPrefix(layer) + "weight"),
                            weight(layerPrefix(layer) + "bias"), 1,
                            dilation * (m_shape.kernelSize / 2), dilation)
                     .relu_();
        if (real.defined())
            values = values * real.transpose(1, 2);
    }
    return values.transpose(1, 2);
}

at::Tensor Network::recurOneWay(const at::Tensor& values, const std::string& prefix,
                                const std::string& direction) const
{
    std::vector<at::Tensor> parts;
    for (const char* part : {"weight_ih", "weight_hh", "bias_ih", "bias_hh"})
        parts.push_back(weight((prefix + part).append(direction)));
    const at::Tensor start = at::zeros({1, values.size(0), parts[1].size(1)}, values.options());
    const bool training = c10::GradMode::is_enabled();
    if (m_shape.architecture == "gru")
        return std::get<0>(at::gru(values, start, parts, true, 1, 0, training, false, true));
    return std::get<0>(at::lstm(values, {start, start}, parts, true, 1, 0, training, false, true));
}

at::Tensor Network::recur(at::Tensor values, const at::Tensor& lengths) const
{
    SilentWarnings silent;
    const c10::WarningUtils::WarningHandlerGuard guard(&silent);
    for (std::size_t layer = 0; layer < m_shape.hidden.size(); ++layer) {
        const at::Tensor backwards =
            recurOneWay(reversedInTime(values, lengths), layerPrefix(layer), "_l0_reverse");
        values = at::cat(
            {recurOneWay(values, layerPrefix(layer), "_l0"), reversedInTime(backwards, lengths)},
            2);
    }
    return values;
}

at::Tensor Network::attend(at::Tensor values, const at::Tensor& real) const
{
    const std::int64_t rows = values.size(0);
    const std::int64_t steps = values.size(1);
    std::optional<at::Tensor> visible;
    if (real.defined())
        visible = real.view({rows, 1, 1, steps});
    values = affine(values, "embed.") + positionCodes(steps, m_shape.hidden[0], values.device());
    for (std::size_t layer = 0; layer < m_shape.hidden.size(); ++layer) {
        const std::string prefix = layerPrefix(layer);
        const std::vector<at::Tensor> qkv =
            affine(norm(values, prefix + "norm1."), prefix + "self_attn.in_proj_")
                .view({rows, steps, 3, m_shape.heads, -1})
                .permute({2, 0, 3, 1, 4})
                .unbind();
        const at::Tensor mixed = at::scaled_dot_product_attention(qkv[0], qkv[1], qkv[2], visible)
                                     .transpose(1, 2)
                                     .flatten(2);
        values = values + applyDropout(affine(mixed, prefix + "self_attn.out_proj."), m_dropout);
        const at::Tensor widened =
            affine(norm(values, prefix + "norm2."), prefix + "linear1.").relu();
        values = values + applyDropout(affine(widened, prefix + "linear2."), m_dropout);
    }
    return norm(values, "norm.");
}

at::Tensor Network::logits(const ExampleBatch& batch) const
{
    at::Tensor values = batch.values.to(m_runtime.precision);
    if (m_shape.readsSequences()) {
        at::Tensor real;
        if (batch.lengths.defined())
            real =
                (at::arange(values.size(1), batch.lengths.options()) < batch.lengths.unsqueeze(1))
                    .unsqueeze(2);
        values = m_shape.architecture == "cnn"           ? convolve(values, real)
                 : m_shape.architecture == "transformer" ? attend(values, real)
                                                         : recur(values, batch.lengths);
        values = pooledOverTime(values.to(at::kFloat), real);
    } else {
        for (std::size_t layer = 0; layer < m_shape.hidden.size(); ++layer)
            values = affine(values, layerPrefix(layer)).relu_();
    }
    return affine(applyDropout(values, m_dropout), "head.").to(at::kFloat);
}

at::Tensor Network::logProbabilities(const ExampleTensors& set, const Progress& progress) const
{
    const c10::NoGradGuard noGradients;
    const std::size_t count = set.examples().size();
    at::Tensor all = at::zeros({std::ssize(set.examples()), m_shape.classes}, m_runtime.device);
    for (std::size_t first = 0; first < count; first += m_runtime.evalBatch) {
        if (!m_runtime.ranks.takes(first / m_runtime.evalBatch))
            continue;
        progress.throwIfStopped();
        std::vector<std::size_t> rows(std::min<std::size_t>(m_runtime.evalBatch, count - first));
        std::iota(rows.begin(), rows.end(), first);
        all.narrow(0, static_cast<std::int64_t>(first), std::ssize(rows))
            .copy_(logits(set.batch(rows)));
    }
    m_runtime.ranks.startAllReduce(all)();
    all = all.to(at::kCPU, at::kDouble);
    if (!all.isfinite().all().item<bool>())
        throw scoreIsNotANumber();
    return all.log_softmax(1).contiguous();
}

} // namespace lathe
