#include "engine/models/rocket.h"

#include "base/random.h"
#include "engine/models/ridge_head.h"
#include "jobs/step_plan.h"

#include <ATen/Parallel.h>

#include <numbers>
#include <numeric>

namespace lathe {
namespace {

std::vector<std::size_t> allRowsOf(const ExampleTensors& set)
{
    std::vector<std::size_t> rows(set.examples().size());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// A stored number as an index below `limit`, whatever a damaged file holds.
std::size_t boundedIndex(float value, std::int64_t limit)
{
    return value > 0
               ? static_cast<std::size_t>(std::min<double>(value, static_cast<double>(limit - 1)))
               : 0;
}

/// Kernel number `index` of `count`. Dilations rise from 1 until a kernel spans `length` steps.
RocketKernel drawKernel(const ExampleTensors& train, std::int64_t index, std::int64_t count,
                        std::size_t length, std::int64_t seed)
{
    Random random{seed, DrawKernel, index};
    RocketKernel kernel = RocketKernel::number(index);
    const auto patterns = static_cast<std::int64_t>(RocketKernel::patterns);
    const std::int64_t group = index / patterns;
    const std::int64_t lastGroup = std::max<std::int64_t>(1, (count - 1) / patterns);
    kernel.dilation = static_cast<std::size_t>(
        std::pow(std::max(1.0, static_cast<double>(length - 1) / 8),
                 static_cast<double>(group) / static_cast<double>(lastGroup)));

    kernel.channels.resize(train.width());
    std::iota(kernel.channels.begin(), kernel.channels.end(), 0);
    random.shuffle(kernel.channels);
    const std::size_t most = std::min(kernel.channels.size(), RocketKernel::mostChannels);
    kernel.channels.resize(static_cast<std::size_t>(std::pow(most + 1, random.uniform())));

    RocketPass pass(train.framesOf(random.below(train.examples().size())), train.width(),
                    kernel.dilation);
    const std::span<float> outputs = pass.outputs(kernel);
    std::ranges::sort(outputs);
    auto number = static_cast<double>(index * RocketKernel::biasCount);
    for (float& bias : kernel.biases) { // multiples of the golden ratio spread evenly from 0 to 1
        const double place =
            std::fmod(++number * std::numbers::phi, 1) * static_cast<double>(outputs.size() - 1);
        const auto below = static_cast<std::size_t>(place);
        bias = std::lerp(outputs[below], outputs[std::min(below + 1, outputs.size() - 1)],
                         static_cast<float>(place - std::floor(place)));
    }
    return kernel;
}

void drawKernels(const NamedTensors& weights, const ExampleTensors& train, std::int64_t seed)
{
    std::vector<std::size_t> lengths(train.examples().size());
    std::ranges::transform(train.examples(), lengths.begin(), &LabelledExample::length);
    std::ranges::sort(lengths);
    const std::int64_t count = weights.at("rocket.dilations").size(0);
    const at::Tensor dilations = at::empty({count});
    const at::Tensor channels = at::full({count, RocketKernel::mostChannels}, -1.0F);
    const at::Tensor biases = at::empty({count, RocketKernel::biasCount});
    at::parallel_for(0, count, 16, [&](std::int64_t index, std::int64_t end) {
        for (; index < end; ++index) {
            const RocketKernel kernel =
                drawKernel(train, index, count, lengths[lengths.size() * 9 / 10], seed);
            dilations.data_ptr<float>()[index] = static_cast<float>(kernel.dilation);
            std::ranges::copy(kernel.channels,
                              channels.data_ptr<float>() + index * channels.size(1));
            std::ranges::copy(kernel.biases, biases.data_ptr<float>() + index * biases.size(1));
        }
    });
    weights.at("rocket.dilations").copy_(dilations);
    weights.at("rocket.channels").copy_(channels);
    weights.at("rocket.biases").copy_(biases);
}

/// Up to rocketRidgeRows rows in rising order, as evenly from each class as its rows allow.
std::vector<std::size_t> ridgeSample(const ExampleTensors& train, std::size_t classes,
                                     std::int64_t seed)
{
    std::vector<std::size_t> rows = allRowsOf(train);
    Random{seed, DrawKernel}.shuffle(rows);
    std::vector<std::size_t> seen(classes);
    std::vector<std::size_t> placeInClass(rows.size());
    for (const std::size_t row : rows)
        placeInClass[row] = seen[train.examples()[row].label]++;
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return placeInClass[row]; });
    rows.resize(std::min(rows.size(), rocketRidgeRows));
    std::ranges::sort(rows);
    return rows;
}

} // namespace

RocketFeatures::RocketFeatures(const NamedTensors& weights, std::int64_t channels)
{
    const std::array tensors{weights.at("rocket.dilations").cpu(),
                             weights.at("rocket.channels").cpu(),
                             weights.at("rocket.biases").cpu()};
    const float* picks = tensors[1].const_data_ptr<float>();
    const float* biases = tensors[2].const_data_ptr<float>();
    for (const float dilation : std::span(tensors[0].const_data_ptr<float>(), tensors[0].numel())) {
        RocketKernel kernel = RocketKernel::number(m_kernels.size());
        kernel.dilation = boundedIndex(dilation, 1 << 24);
        m_mostDilation = std::max(m_mostDilation, kernel.dilation);
        for (std::size_t i = 0; i < RocketKernel::mostChannels; ++i, ++picks) {
            if (i == 0 || *picks >= 0)
                kernel.channels.push_back(boundedIndex(*picks, channels));
        }
        for (float& bias : kernel.biases)
            bias = *biases++;
        m_kernels.push_back(std::move(kernel));
    }
}

at::Tensor RocketFeatures::operator()(const ExampleTensors& set,
                                      std::span<const std::size_t> rows) const
{
    const auto width = static_cast<std::int64_t>(m_kernels.size() * RocketKernel::features);
    at::Tensor features = at::empty({std::ssize(rows), width});
    float* const first = features.data_ptr<float>();
    const float* kept =
        set.keptFeatures.defined() ? set.keptFeatures.const_data_ptr<float>() : nullptr;
    at::parallel_for(0, std::ssize(rows), 1, [&](std::int64_t i, std::int64_t end) {
        for (; i < end; ++i) {
            if (kept != nullptr)
                std::copy_n(kept + rows[i] * width, width, first + i * width);
            else
                RocketPass(set.framesOf(rows[i]), set.width(), m_mostDilation)
                    .writeFeatures(m_kernels, first + i * width);
        }
    });
    return features;
}

void RocketFeatures::keepIn(ExampleTensors& set) const
{
    if (!set.keptFeatures.defined() && set.examples().size() <= rocketRidgeRows)
        set.keptFeatures = (*this)(set, allRowsOf(set));
}

void fitRocket(const NamedTensors& weights, ExampleTensors& train,
               const std::vector<float>& classWeights, std::int64_t seed)
{
    const c10::NoGradGuard noGradients;
    drawKernels(weights, train, seed);
    const RocketFeatures featuresOf(weights, train.width());
    featuresOf.keepIn(train);
    const std::vector<std::size_t> rows = ridgeSample(train, classWeights.size(), seed);
    const at::Tensor features = featuresOf(train, rows);

    // Each row of the features gets a length of about 1, so that a learning rate suits any number.
    const auto rowCount = static_cast<double>(rows.size());
    const at::Tensor mean = features.mean(0);
    at::Tensor squares = at::zeros_like(mean);
    for (const at::Tensor& row : features.sub_(mean).unbind())
        squares.addcmul_(row, row);
    const at::Tensor factor = 1 / (((squares / rowCount).sqrt() + 1e-3) * std::sqrt(mean.numel()));
    weights.at("rocket.mean").copy_(mean);
    weights.at("rocket.factor").copy_(factor);

    // A sampled row stands for all those of its class that were left out.
    const at::Tensor labels = train.labels(rows).cpu();
    const auto countsOf = [&](const at::Tensor& all) {
        return at::bincount(all, {}, std::ssize(classWeights));
    };
    const at::Tensor byClass = at::tensor(classWeights) *
                               countsOf(train.labels(allRowsOf(train)).cpu()) / countsOf(labels);
    const auto [weight, bias] = fitRidgeHead(
        features.mul_(factor), labels, byClass.index_select(0, labels), std::ssize(classWeights));
    weights.at("head.weight").copy_(weight);
    weights.at("head.bias").copy_(bias);
}

} // namespace lathe
