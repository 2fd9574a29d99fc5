#include "engine/tensor_files.h"

#include "base/error.h"

#include <ATen/Parallel.h>

namespace lathe {
namespace {

/// Reads an fp32 tensor a block at a time, so that no second copy is held. On a CPU, a page that
/// has the right bytes already is not written: untouched zeros go on taking no memory.
void restoreTensor(const SafetensorsFile& file, const TensorInfo& info, const at::Tensor& tensor)
{
    if (info.type != "F32" || !tensor.is_cpu() || !tensor.is_contiguous()) {
        tensor.copy_(readTensor(file, info));
        return;
    }
    constexpr std::size_t pageBytes = 4096;
    std::vector<char> block(256 * pageBytes);
    for (std::size_t first = 0; first < info.bytes; first += block.size()) {
        const std::size_t count = std::min<std::size_t>(block.size(), info.bytes - first);
        file.read(info, first, std::span(block).first(count));
        char* target = static_cast<char*>(tensor.data_ptr()) + first;
        for (std::size_t at = 0; at < count; at += pageBytes) {
            if (const std::size_t size = std::min(pageBytes, count - at);
                std::memcmp(target + at, &block[at], size) != 0)
                std::memcpy(target + at, &block[at], size);
        }
    }
}

} // namespace

at::Tensor readTensor(const SafetensorsFile& file, const TensorInfo& info)
{
    const std::map<std::string, at::ScalarType> types{
        {"F16", at::kHalf}, {"BF16", at::kBFloat16}, {"F32", at::kFloat}, {"F64", at::kDouble}};
    const at::Tensor tensor = at::empty(info.shape, types.at(info.type));
    // Most of the time goes into the first touch of each page, which threads can share.
    constexpr std::int64_t leastBytesForAThread = 1 << 20;
    const std::span bytes(static_cast<char*>(tensor.data_ptr()), info.bytes);
    at::parallel_for(0, std::ssize(bytes), leastBytesForAThread,
                     [&](std::int64_t first, std::int64_t end) {
                         file.read(info, first, bytes.subspan(first, end - first));
                     });
    return tensor.to(at::kFloat);
}

void saveTensors(const Path& path, const NamedTensors& tensors)
{
    std::vector<TensorInfo> infos;
    for (const auto& [name, tensor] : tensors)
        infos.push_back({name, "F32", tensor.sizes().vec(), 0, tensor.nbytes()});
    at::Tensor onHost;
    writeSafetensors(path, infos, [&](std::size_t index) {
        onHost = tensors.at(infos[index].name).detach().cpu().contiguous();
        return std::string_view(static_cast<const char*>(onHost.const_data_ptr()), onHost.nbytes());
    });
}

void restoreTensors(const Path& path, const NamedTensors& tensors)
{
    const SafetensorsFile file(path);
    for (const auto& [name, tensor] : tensors) {
        const auto info = std::ranges::find(file.tensors(), name, &TensorInfo::name);
        if (info == file.tensors().end() || info->shape != tensor.sizes())
            throw Error(msg("%1 has no %2 of the model's shape.", path, name));
        restoreTensor(file, *info, tensor.detach());
    }
}

} // namespace lathe
