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

/// The rows of a scoring batch. A rocket's features and a stem's output are far larger than their
/// input, and are kept to about 64 MB.
std::size_t scoringRows(const NetworkShape& shape, const ExampleTensors& set, std::size_t most)
{
    constexpr std::size_t mostValues = 16'000'000;
    if ((!shape.isRocket() && !shape.hasStem()) || set.examples().empty())
        return most;
    const std::size_t perUnit =
        shape.isRocket() ? RocketKernel::features
                         : std::ranges::max(set.examples(), {}, &LabelledExample::length).length;
    return std::clamp<std::size_t>(mostValues / (perUnit * shape.hidden[0]), 1, most);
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

Network::Network(const NetworkShape& shape, const NamedTensors& weights, const Runtime& runtime,
                 double dropout, std::shared_ptr<const RocketFeatures> rocket)
    : m_shape(shape), m_weights(weights), m_runtime(runtime), m_dropout(dropout),
      m_rocket(std::move(rocket))
{
    if (shape.isRocket() && !m_rocket)
        m_rocket = std::make_shared<const RocketFeatures>(weights, shape.inputs);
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

at::Tensor Network::stem(const ExampleBatch& batch) const
{
    constexpr std::int64_t reach = NetworkShape::stemReach;
    const std::int64_t rows = batch.values.size(0);
    at::Tensor values = batch.values.view({rows, -1, m_shape.inputs});
    const std::int64_t steps = values.size(1);
    // Each sequence goes on with its first and its last value.
    const at::Tensor places = at::arange(-reach, steps + reach, values.options().dtype(at::kLong));
    const at::Tensor picks =
        batch.lengths.defined()
            ? at::minimum(places.clamp_min(0), batch.lengths.unsqueeze(1) * m_shape.patch - 1)
            : places.clamp(0, steps - 1).unsqueeze(0);
    const at::Tensor extended =
        values.gather(1, picks.unsqueeze(2).expand({rows, -1, m_shape.inputs}));
    // The signs and the logarithm read a faint ripple as well as a large swing.
    std::vector<at::Tensor> inputs;
    at::Tensor distance = at::zeros_like(values);
    for (std::int64_t offset = -reach; offset <= reach; ++offset) {
        if (offset == 0)
            continue;
        const at::Tensor difference = extended.narrow(1, reach + offset, steps) - values;
        inputs.push_back(difference.sign());
        distance += difference.abs();
    }
    inputs.insert(inputs.end(), {(distance / (2 * reach) + 1e-4).log() / 3 + 1, values});
    return affine(at::cat(inputs, 2), "stem.")
        .relu_()
        .view({rows, -1, m_shape.patch, m_shape.hidden[0]})
        .mean(2);
}

at::Tensor Network::convolve(at::Tensor values, const at::Tensor& real) const
{
    for (std::size_t layer = 0; layer < m_shape.hidden.size(); ++layer) {
        const std::string prefix = layerPrefix(layer);
        const std::int64_t dilation = std::int64_t{1} << std::min<std::size_t>(layer, 6);
        const at::Tensor inputs = (real.defined() ? values * real : values).to(m_runtime.precision);
        at::Tensor outputs =
            at::conv1d(inputs.transpose(1, 2), weight(prefix + "weight"), weight(prefix + "bias"),
                       1, dilation * (m_shape.kernelSize / 2), dilation)
                .transpose(1, 2);
        outputs =
            (m_shape.hasStem() ? norm(outputs.to(at::kFloat), prefix + "norm.") : outputs).relu();
        const bool isResidual = m_shape.hasStem() && layer > 0 && outputs.sizes() == values.sizes();
        values = isResidual ? values + outputs : outputs;
    }
    return values;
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

at::Tensor Network::logits(const ExampleTensors& set, std::span<const std::size_t> rows,
                           const RandomCrop& crop) const
{
    if (m_rocket) { // in fp32, since a ridge regression's weights cancel one another closely
        const at::Tensor features = (*m_rocket)(set, rows).to(m_runtime.device);
        features.sub_(m_weights.at("rocket.mean")).mul_(m_weights.at("rocket.factor"));
        return at::linear(applyDropout(features, m_dropout), m_weights.at("head.weight"),
                          m_weights.at("head.bias"));
    }
    const ExampleBatch batch = set.batch(rows, crop);
    at::Tensor values = batch.values.to(m_runtime.precision);
    if (m_shape.readsSequences()) {
        at::Tensor real;
        if (batch.lengths.defined())
            real =
                (at::arange(values.size(1), batch.lengths.options()) < batch.lengths.unsqueeze(1))
                    .unsqueeze(2);
        values = m_shape.architecture == "cnn"
                     ? convolve(m_shape.hasStem() ? stem(batch) : values, real)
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
    const std::size_t batchSize = scoringRows(m_shape, set, m_runtime.evalBatch);
    for (std::size_t first = 0; first < count; first += batchSize) {
        if (!m_runtime.ranks.takes(first / batchSize))
            continue;
        progress.throwIfStopped();
        std::vector<std::size_t> rows(std::min(batchSize, count - first));
        std::iota(rows.begin(), rows.end(), first);
        all.narrow(0, static_cast<std::int64_t>(first), std::ssize(rows)).copy_(logits(set, rows));
    }
    m_runtime.ranks.startAllReduce(all)();
    all = all.to(at::kCPU, at::kDouble);
    if (!all.isfinite().all().item<bool>())
        throw scoreIsNotANumber();
    return all.log_softmax(1).contiguous();
}

} // namespace lathe
