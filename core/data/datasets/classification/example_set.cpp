#include "data/datasets/classification/example_set.h"

#include "data/datasets/trained_inputs.h"
#include "system/memory_limit.h"

#include <algorithm>
#include <array>

namespace lathe {
namespace {

template <typename Value>
std::string_view bytesOf(std::span<const Value> values)
{
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

} // namespace

std::vector<std::int32_t> ExampleSet::labels() const
{
    std::vector<std::int32_t> all(size());
    std::ranges::transform(examples, all.begin(), &LabelledExample::label);
    return all;
}

ExampleSet ExampleSet::subset(std::span<const std::size_t> indices) const
{
    ExampleSet part{width};
    part.examples.reserve(indices.size());
    std::size_t most = 0;
    for (const std::size_t index : indices)
        most += examples[index].length;
    part.frames.reserve(std::min(most * width, frames.size()));
    std::size_t copiedTo = 0; // frames before this index are already copied or skipped
    for (const std::size_t index : indices) {
        LabelledExample example = examples[index];
        const std::size_t shared = copiedTo - std::min(copiedTo, example.first);
        const auto fresh = valuesOf(example).subspan(shared * width);
        copiedTo = example.first + example.length;
        if (!frameKeys.empty())
            std::ranges::copy(
                std::span(frameKeys).subspan(example.first, example.length).subspan(shared),
                std::back_inserter(part.frameKeys));
        example.first = part.frameCount() - shared;
        part.frames.insert(part.frames.end(), fresh.begin(), fresh.end());
        part.examples.push_back(example);
    }
    return part;
}

ExampleSet ExampleSet::where(const std::vector<bool>& marks, bool wanted) const
{
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (marks[i] == wanted)
            indices.push_back(i);
    }
    return subset(indices);
}

void ExampleSet::addTo(Hasher& hasher) const
{
    hasher.addField(bytesOf<float>(frames));
    for (const LabelledExample& example : examples) {
        const std::array<std::int64_t, 5> facts{static_cast<std::int64_t>(example.first),
                                                static_cast<std::int64_t>(example.length),
                                                example.label, example.group, example.row};
        hasher.add(bytesOf<std::int64_t>(facts));
    }
}

std::uint64_t ExampleSet::inputKey(const LabelledExample& example) const
{
    return lathe::inputKey(bytesOf(valuesOf(example)));
}

std::vector<std::uint64_t> ExampleSet::inputKeys() const
{
    std::vector<std::uint64_t> keys(size());
    std::ranges::transform(examples, keys.begin(),
                           [&](const LabelledExample& example) { return inputKey(example); });
    return keys;
}

void requireRoomForExamples(const Path& file, std::size_t rows, std::size_t values)
{
    // While a split is drawn, the rows are held twice, in vectors that may be half empty.
    constexpr std::uint64_t ownBytes = 50'000'000;
    constexpr std::uint64_t bytesPerRow = 240;
    constexpr std::uint64_t bytesPerValue = 20;
    requireMemoryFor(file, static_cast<std::int64_t>(rows),
                     ownBytes + rows * bytesPerRow + values * bytesPerValue);
}

} // namespace lathe
