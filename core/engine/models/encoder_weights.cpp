#include "engine/models/encoder_weights.h"

#include "base/random.h"
#include "jobs/step_plan.h"

#include <ATen/CPUGeneratorImpl.h>

namespace lathe {
namespace {

NamedTensors loadAllBut(const std::string& leftOut, const ModelFolder& folder, at::Device device,
                        std::int64_t seed)
{
    const at::Generator generator = at::detail::createCPUGenerator(Random{seed, DrawHead}.next());
    NamedTensors weights;
    for (const WeightSlot& slot : folder.weightSlots()) {
        if (slot.name == leftOut)
            continue;
        const ModelFolder::Stored* stored = folder.find(slot.name);
        const at::Tensor weight =
            stored != nullptr ? readTensor(folder.weightFiles()[stored->file], stored->tensor)
            : slot.name.ends_with(".bias") ? at::zeros(slot.shape)
            : slot.shape.size() == 1       ? at::ones(slot.shape)
                                           : at::empty(slot.shape).normal_(0, 0.02, generator);
        weights[slot.name] = weight.to(device);
    }
    return weights;
}

} // namespace

NamedTensors loadEncoderWeights(const ModelFolder& folder, at::Device device, std::int64_t seed)
{
    return loadAllBut("", folder, device, seed);
}

EncoderWeights EncoderWeights::forScoring(const ModelFolder& folder, at::Device device)
{
    if (!device.is_cpu())
        return {loadEncoderWeights(folder, device, 0)};
    const std::string name = folder.config().embeddings.words;
    const ModelFolder::Stored& table = *folder.find(name);
    return {loadAllBut(name, folder, device, 0),
            std::make_shared<StoredRows>(folder.weightFiles()[table.file], table.tensor)};
}

} // namespace lathe
