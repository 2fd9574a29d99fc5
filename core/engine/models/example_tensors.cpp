#include "engine/models/example_tensors.h"

#include "base/random.h"
#include "engine/device_copy.h"
#include "jobs/step_plan.h"

namespace lathe {
namespace {

template <typename Pick>
at::Tensor integersFor(std::span<const std::size_t> rows, at::Device device, Pick pick)
{
    const at::Tensor values = at::empty({std::ssize(rows)}, at::kLong);
    std::ranges::transform(rows, values.mutable_data_ptr<std::int64_t>(), pick);
    return values.to(device);
}

} // namespace

LabelledExample RandomCrop::operator()(LabelledExample example, std::size_t row) const
{
    Random random{seed, DrawCrop, step, static_cast<std::int64_t>(row)};
    const auto cut =
        static_cast<std::size_t>(random.uniform() * fraction * static_cast<double>(example.length));
    example.first += random.below(cut + 1);
    example.length -= cut;
    return example;
}

ExampleTensors::ExampleTensors(ExampleSet set, const Features& features,
                               const ExampleSchema& schema, const NetworkShape& shape,
                               at::Device device)
    : m_device(device), m_width(shape.inputs), m_patch(shape.readsPatches() ? shape.patch : 0)
{
    if (!shape.readsSequences() && features.encodesRows()) {
        m_set = features.scaled(schema, std::move(set));
        m_encoder.emplace(features, schema);
        return;
    }
    m_set = features.apply(schema, std::exchange(set, {}));
    if (m_patch == 0)
        return;
    const auto count = static_cast<std::int64_t>(m_set.frameCount());
    std::vector<float> frames = std::move(m_set.frames);
    m_frames = at::zeros({count + 1, m_width}, device);
    m_frames.narrow(0, 0, count).copy_(at::from_blob(frames.data(), {count, m_width}));
}

void ExampleTensors::writeInputs(std::size_t row, float* inputs) const
{
    const float* frame = m_set.valuesOf(examples()[row]).data();
    if (m_encoder)
        (*m_encoder)(frame, inputs);
    else
        std::copy_n(frame, m_width, inputs);
}

ExampleBatch ExampleTensors::batch(std::span<const std::size_t> rows, const RandomCrop& crop) const
{
    if (m_patch > 0)
        return sequences(rows, crop);
    const at::Tensor values = at::empty({std::ssize(rows), m_width});
    for (std::size_t i = 0; i < rows.size(); ++i)
        writeInputs(rows[i], values.mutable_data_ptr<float>() + i * m_width);
    return {sendTo(m_device, values)};
}

ExampleBatch ExampleTensors::sequences(std::span<const std::size_t> rows,
                                       const RandomCrop& crop) const
{
    const auto stepsOf = [&](std::size_t row) {
        return (crop(examples()[row], row).length + m_patch - 1) / m_patch;
    };
    const auto [shortest, longest] = std::ranges::minmax(rows, {}, stepsOf);
    const std::size_t frames = stepsOf(longest) * m_patch;
    const at::Tensor picks = at::full({static_cast<std::int64_t>(rows.size() * frames)},
                                      m_frames.size(0) - 1, at::kLong);
    std::int64_t* pick = picks.mutable_data_ptr<std::int64_t>();
    for (const std::size_t row : rows) {
        const LabelledExample example = crop(examples()[row], row);
        // A last patch that is not full repeats the last frame, where zeros would look like a jump.
        for (std::size_t i = 0, end = stepsOf(row) * m_patch; i < end; ++i)
            pick[i] = static_cast<std::int64_t>(example.first + std::min(i, example.length - 1));
        pick += frames;
    }
    return {m_frames.index_select(0, picks.to(m_device))
                .view({std::ssize(rows), static_cast<std::int64_t>(stepsOf(longest)), -1}),
            stepsOf(shortest) == stepsOf(longest) ? at::Tensor()
                                                  : integersFor(rows, m_device, stepsOf)};
}

at::Tensor ExampleTensors::labels(std::span<const std::size_t> rows) const
{
    return integersFor(rows, m_device, [&](std::size_t row) { return examples()[row].label; });
}

} // namespace lathe
