#include "data/datasets/classification/features.h"

#include <algorithm>
#include <numeric>

namespace lathe {
namespace {

constexpr std::size_t summariesPerChannel = 8;
constexpr double quartilesPerDeviation = 1.349; // of a normal distribution

constexpr double binHeight = 4;

double quantileOf(std::vector<float>& values, double fraction)
{
    const auto place =
        values.begin() + std::llround(fraction * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

template <typename Term>
double meanOf(std::span<const float> values, Term term)
{
    double sum = 0;
    for (const double value : values)
        sum += term(value);
    return sum / static_cast<double>(values.size());
}

std::pair<double, double> meanAndDeviation(std::span<const float> values)
{
    const double mean = meanOf(values, std::identity());
    return {mean, std::sqrt(meanOf(values, [&](double x) { return (x - mean) * (x - mean); }))};
}

/// Fits one input's scale. A constant input gets the factor 0, since no weight is trained for any
/// other value of it.
Features::Scale fitScale(std::vector<float> values, const std::string& scaling)
{
    if (values.empty())
        return {0, 0};
    double centre = 0;
    double deviation = 0;
    std::tie(centre, deviation) = meanAndDeviation(values);
    if (scaling == "none")
        return {centre, 1};
    if (std::ranges::min(values) == std::ranges::max(values))
        return {centre, 0};
    if (scaling == "robust") {
        centre = quantileOf(values, 0.5);
        deviation = (quantileOf(values, 0.75) - quantileOf(values, 0.25)) / quartilesPerDeviation;
        if (deviation == 0)
            deviation = meanOf(values, [&](double x) { return std::abs(x - centre); });
    }
    return {centre, 1 / deviation};
}

/// Returns the function that scales a value by a Features::Scale.
auto scalerFor(const std::string& scaling)
{
    return [plain = scaling == "none", robust = scaling == "robust"](float value,
                                                                     const Features::Scale& scale) {
        if (std::isinf(value))
            return static_cast<float>(value > 0 ? scale.most : scale.least);
        if (plain)
            return std::isnan(value) ? static_cast<float>(scale.centre) : value;
        const double scaled = std::isnan(value) ? 0 : (value - scale.centre) * scale.factor;
        return static_cast<float>(robust ? std::asinh(scaled) : std::clamp(scaled, -1e4, 1e4));
    };
}

/// One channel of some frames, without its missing and infinite values.
std::vector<float> presentValues(std::span<const float> frames, std::size_t width,
                                 std::size_t channel)
{
    std::vector<float> values;
    for (std::size_t i = channel; i < frames.size(); i += width) {
        if (std::isfinite(frames[i]))
            values.push_back(frames[i]);
    }
    return values;
}

std::vector<Features::Scale> fitScales(std::span<const float> frames, std::size_t width,
                                       const std::string& scaling)
{
    std::vector<Features::Scale> scales;
    for (std::size_t channel = 0; channel < width; ++channel) {
        std::vector<float> values = presentValues(frames, width, channel);
        const auto [least, most] =
            values.empty() ? std::ranges::minmax_result<float>() : std::ranges::minmax(values);
        Features::Scale& scale = scales.emplace_back(fitScale(std::move(values), scaling));
        scale.least = scalerFor(scaling)(least, scale);
        scale.most = scalerFor(scaling)(most, scale);
    }
    return scales;
}

std::size_t channelWidth(const Features& features, const ExampleSchema& schema)
{
    std::size_t width = 0;
    for (const InputColumn& input : schema.inputs)
        width += input.categories.empty() ? 1 + features.bins : input.categories.size();
    return features.rowIsSeries ? 1 + features.bins : width;
}

ExampleSet scaleChannels(const Features& features, const ExampleSchema& schema,
                         const ExampleSet& set)
{
    ExampleSet narrow = features.scaled(schema, set);
    ExampleSet scaled{channelWidth(features, schema), {}, std::move(narrow.examples)};
    scaled.frames.resize((features.rowIsSeries ? set.frames.size() : set.frameCount()) *
                         scaled.width);
    const FrameEncoder encode(features, schema);
    float* next = scaled.frames.data();
    for (std::size_t first = 0; first < narrow.frames.size(); first += set.width)
        next = encode(&narrow.frames[first], next);
    if (features.rowIsSeries) {
        for (LabelledExample& example : scaled.examples) {
            example.first *= set.width;
            example.length = set.width;
        }
    }
    return scaled;
}

/// The frames of scaleChannels(). With Features::shapes, each is followed by its channels
/// standardised within their own sequence.
ExampleSet inputsOverTime(const Features& features, const ExampleSchema& schema,
                          const ExampleSet& set)
{
    ExampleSet scaled = scaleChannels(features, schema, set);
    if (!features.shapes)
        return scaled;
    const auto standardise = scalerFor("standard");
    ExampleSet both{scaled.width + set.width, {}, scaled.examples};
    for (LabelledExample& example : both.examples) {
        const std::span<const float> raw = set.valuesOf(example);
        const std::vector<Features::Scale> own = fitScales(raw, set.width, "standard");
        for (std::size_t step = 0; step < example.length; ++step) {
            std::ranges::copy(scaled.valuesOf({example.first + step}),
                              std::back_inserter(both.frames));
            for (std::size_t channel = 0; channel < set.width; ++channel)
                both.frames.push_back(
                    schema.inputs[channel].categories.empty()
                        ? standardise(raw[step * set.width + channel], own[channel])
                        : 0);
        }
        example.first = both.frameCount() - example.length;
    }
    return both;
}

/// Appends a channel's mean, standard deviation, mean absolute step, minimum, maximum, and the mean
/// of each third.
void summariseChannel(std::span<const float> values, std::vector<float>& summary)
{
    const auto [mean, deviation] = meanAndDeviation(values);
    double path = 0;
    for (std::size_t i = 1; i < values.size(); ++i)
        path += std::abs(values[i] - values[i - 1]);
    for (const double metric : {mean, deviation, path / static_cast<double>(values.size())})
        summary.push_back(static_cast<float>(metric));
    summary.insert(summary.end(), {std::ranges::min(values), std::ranges::max(values)});
    for (std::size_t third = 0; third < 3; ++third) {
        const std::size_t from = values.size() * third / 3;
        const std::size_t to = std::max(from + 1, values.size() * (third + 1) / 3);
        summary.push_back(
            static_cast<float>(meanOf(values.subspan(from, to - from), std::identity())));
    }
}

/// One frame for each example: the summaries of its channels, and the logarithm of its length.
ExampleSet summarise(const ExampleSet& set)
{
    ExampleSet summary{set.width * summariesPerChannel + 1, {}, set.examples};
    for (LabelledExample& example : summary.examples) {
        const std::span<const float> frames = set.valuesOf(example);
        std::vector<float> values(example.length);
        for (std::size_t channel = 0; channel < set.width; ++channel) {
            for (std::size_t step = 0; step < values.size(); ++step)
                values[step] = frames[step * set.width + channel];
            summariseChannel(values, summary.frames);
        }
        summary.frames.push_back(std::log(static_cast<float>(example.length)));
        example.first = summary.frameCount() - 1;
        example.length = 1;
    }
    return summary;
}

} // namespace

FrameEncoder::FrameEncoder(const Features& features, const ExampleSchema& schema)
    : m_bins(features.bins)
{
    for (const InputColumn& input : schema.inputs) {
        const Features::Scale& scale =
            features.channels[m_columns.size() % features.channels.size()];
        const double range = scale.most - scale.least;
        m_columns.push_back({input.categories.size(), scale.least,
                             range > 0 ? static_cast<double>(m_bins) / range : 0});
    }
}

float* FrameEncoder::operator()(const float* scaled, float* inputs) const
{
    for (const Column& column : m_columns) {
        const float value = *scaled++;
        for (std::size_t category = 0; category < column.categories; ++category)
            *inputs++ = value == static_cast<float>(category) ? 1 : 0;
        if (column.categories > 0)
            continue;
        *inputs++ = value;
        // Every bin is 0 at the centre, which is also where missing values land.
        const double place = (value - column.least) * column.binsPerUnit;
        const double centre = -column.least * column.binsPerUnit;
        for (std::size_t bin = 0; bin < m_bins; ++bin) {
            const auto filled = [&](double x) {
                return std::clamp(x - static_cast<double>(bin), 0.0, 1.0);
            };
            *inputs++ = static_cast<float>(binHeight * (filled(place) - filled(centre)));
        }
    }
    return inputs;
}

bool amplitudesDiffer(const ExampleSet& sequences)
{
    for (std::size_t channel = 0; channel < sequences.width; ++channel) {
        std::vector<float> deviations;
        for (const LabelledExample& example : sequences.examples) {
            const double deviation = meanAndDeviation(presentValues(sequences.valuesOf(example),
                                                                    sequences.width, channel))
                                         .second;
            if (deviation > 0)
                deviations.push_back(static_cast<float>(deviation));
        }
        if (!deviations.empty() && quantileOf(deviations, 0.9) / 100 > quantileOf(deviations, 0.1))
            return true;
    }
    return false;
}

void Features::fit(const ExampleSchema& schema, const ExampleSet& training)
{
    channels = fitScales(training.frames, rowIsSeries ? 1 : training.width, scaling);
    if (summarises)
        summaries = fitScales(summarise(inputsOverTime(*this, schema, training)).frames,
                              width(schema), scaling);
}

ExampleSet Features::apply(const ExampleSchema& schema, const ExampleSet& set) const
{
    if (!summarises)
        return inputsOverTime(*this, schema, set);
    const auto scale = scalerFor(scaling);
    ExampleSet summary = summarise(inputsOverTime(*this, schema, set));
    for (std::size_t i = 0; i < summary.frames.size(); ++i)
        summary.frames[i] = scale(summary.frames[i], summaries[i % summary.width]);
    return summary;
}

ExampleSet Features::scaled(const ExampleSchema& schema, ExampleSet set) const
{
    const auto scale = scalerFor(scaling);
    for (std::size_t i = 0; i < set.frames.size(); ++i) {
        if (schema.inputs[i % set.width].categories.empty())
            set.frames[i] = scale(set.frames[i], channels[i % channels.size()]);
    }
    return set;
}

std::size_t Features::width(const ExampleSchema& schema) const
{
    const std::size_t inputs = channelWidth(*this, schema) + (shapes ? schema.inputs.size() : 0);
    return summarises ? inputs * summariesPerChannel + 1 : inputs;
}

} // namespace lathe
