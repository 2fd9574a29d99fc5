#include "models/architectures/network_shape.h"

#include "base/error.h"
#include "base/strings.h"
#include "kernels/rocket_pass.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lathe {
namespace {

using WeightList = std::vector<NetworkShape::Weight>;

constexpr std::int64_t mostParameters = 2'000'000'000;

/// Adds the weight and bias of a linear or convolution layer, with PyTorch's default
/// initialisation. `prefix` ends in a dot or an underscore.
void addAffine(WeightList& list, const std::string& prefix, const Shape& shape)
{
    const std::int64_t fanIn = elementsOf(shape) / shape[0];
    const double bound = 1 / std::sqrt(fanIn);
    list.insert(list.end(),
                {{prefix + "weight", shape, bound}, {prefix + "bias", {shape[0]}, bound}});
}

void addNorm(WeightList& list, const std::string& prefix, std::int64_t hiddenSize)
{
    list.insert(list.end(),
                {{prefix + "weight", {hiddenSize}, 0, 1}, {prefix + "bias", {hiddenSize}}});
}

void addRecurrent(WeightList& list, const std::string& prefix, std::int64_t gates, std::int64_t in,
                  std::int64_t hiddenSize)
{
    const double bound = 1 / std::sqrt(hiddenSize);
    for (const std::string direction : {"_l0", "_l0_reverse"}) {
        const auto named = [&](const char* part) { return (prefix + part).append(direction); };
        list.insert(list.end(), {{named("weight_ih"), {gates * hiddenSize, in}, bound},
                                 {named("weight_hh"), {gates * hiddenSize, hiddenSize}, bound},
                                 {named("bias_ih"), {gates * hiddenSize}, bound},
                                 {named("bias_hh"), {gates * hiddenSize}, bound}});
    }
}

void addAttentionLayer(WeightList& list, const std::string& prefix, std::int64_t hiddenSize)
{
    addNorm(list, prefix + "norm1.", hiddenSize);
    addAffine(list, prefix + "self_attn.in_proj_", {3 * hiddenSize, hiddenSize});
    addAffine(list, prefix + "self_attn.out_proj.", {hiddenSize, hiddenSize});
    addNorm(list, prefix + "norm2.", hiddenSize);
    addAffine(list, prefix + "linear1.", {2 * hiddenSize, hiddenSize});
    addAffine(list, prefix + "linear2.", {hiddenSize, 2 * hiddenSize});
}

WeightList rocketWeights(std::int64_t kernels, std::int64_t classes)
{
    const std::int64_t features = kernels * static_cast<std::int64_t>(RocketKernel::features);
    WeightList list{{"rocket.dilations", {kernels}},
                    {"rocket.channels", {kernels, RocketKernel::mostChannels}},
                    {"rocket.biases", {kernels, RocketKernel::biasCount}},
                    {"rocket.mean", {features}},
                    {"rocket.factor", {features}}};
    addAffine(list, "head.", {classes, features});
    return list;
}

} // namespace

std::vector<std::int64_t> NetworkShape::defaultHidden() const
{
    if (architecture == "mlp")
        return {256, 128};
    if (isRocket())
        return {32 * RocketKernel::patterns};
    const std::size_t layers = architecture == "cnn" ? 3 : architecture == "transformer" ? 2 : 1;
    std::vector<std::int64_t> hiddenSizes(layers, hasStem() ? 96 : 64);
    return hiddenSizes;
}

void NetworkShape::requireValid() const
{
    if (std::ranges::count(architectures(), architecture) == 0)
        throw InputError(msg("There is no architecture %1.", inQuotes(architecture)),
                         "model.architecture");
    if (hidden.empty() || hidden.size() > 64 || std::ranges::min(hidden) < 1 ||
        std::ranges::max(hidden) > 65536)
        throw InputError(msg("model.hidden must have from 1 to 64 layers."), "model.hidden");
    if (isRocket() && hidden.size() != 1)
        throw InputError(msg("For a rocket, model.hidden is one number: that of its kernels."),
                         "model.hidden");
    if (kernelSize % 2 != 1 || kernelSize > 1001)
        throw InputError(msg("model.kernel_size must be odd."), "model.kernel_size");
    if (heads < 1 || patch < 1 || patch > 10'000 || classes < 2)
        throw InputError(msg("The model's sizes are out of range."));
    if (architecture == "transformer" &&
        (std::ranges::count(hidden, hidden[0]) != std::ssize(hidden) || hidden[0] % heads != 0))
        throw InputError(msg("A Transformer's layers in model.hidden must all have the same hidden "
                             "size, a multiple of model.heads."),
                         "model.hidden");
    if (parameterCount() > mostParameters)
        throw InputError(msg("The model would have %1 weights, but may have %2.", parameterCount(),
                             mostParameters),
                         "model.hidden");
}

WeightList NetworkShape::weights() const
{
    if (isRocket())
        return rocketWeights(hidden[0], classes);
    const bool recurrent = architecture == "gru" || architecture == "lstm";
    WeightList list;
    std::int64_t in = inputs * patch;
    if (architecture == "transformer") {
        addAffine(list, "embed.", {hidden[0], in});
        addNorm(list, "norm.", hidden[0]);
    }
    if (hasStem())
        addAffine(list, "stem.", {in = hidden[0], inputs * (2 * stemReach + 2)});
    for (std::size_t layer = 0; layer < hidden.size(); ++layer) {
        const std::string prefix = "layers." + std::to_string(layer) + ".";
        const std::int64_t hiddenSize = hidden[layer];
        if (recurrent)
            addRecurrent(list, prefix, architecture == "gru" ? 3 : 4, in, hiddenSize);
        else if (architecture == "transformer")
            addAttentionLayer(list, prefix, hiddenSize);
        else
            addAffine(list, prefix,
                      architecture == "cnn" ? Shape{hiddenSize, in, kernelSize}
                                            : Shape{hiddenSize, in});
        if (hasStem())
            addNorm(list, prefix + "norm.", hiddenSize);
        in = recurrent ? 2 * hiddenSize : hiddenSize;
    }
    addAffine(list, "head.", {classes, readsSequences() ? 2 * in : in}); // mean and max pooling
    return list;
}

std::int64_t NetworkShape::parameterCount() const
{
    std::int64_t count = 0;
    for (const Weight& weight : weights())
        count += elementsOf(weight.shape);
    return count;
}

} // namespace lathe
