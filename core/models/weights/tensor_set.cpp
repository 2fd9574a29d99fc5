#include "models/weights/tensor_set.h"

#include "base/hash.h"
#include "base/strings.h"
#include "models/architectures/model_folder.h"
#include "safetensors/number_types.h"

#include <algorithm>
#include <map>

namespace lathe {
namespace {

std::vector<Path> tensorFilesAt(const Path& path)
{
    if (!std::filesystem::is_directory(path))
        return {path};
    std::vector<Path> files;
    for (const std::string& name : weightFileNames(path))
        files.push_back(path / name);
    if (!files.empty())
        return files;
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
        if (entry.path().extension() == ".safetensors") // such as an adapter's
            files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

/// Unpacks numbers of fewer than 8 bits into one byte each. They are packed from the lowest bit up.
std::string unpackedNumbers(const std::string& packed, std::size_t firstBit, std::size_t bits,
                            std::size_t count)
{
    std::string numbers(count, '\0');
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t at = firstBit + i * bits;
        const unsigned low = static_cast<unsigned char>(packed[at / 8]);
        const unsigned high = static_cast<unsigned char>(packed[at / 8 + 1]); // or the terminator
        numbers[i] = static_cast<char>(((low | high << 8) >> (at % 8)) & ((1U << bits) - 1));
    }
    return numbers;
}

} // namespace

TensorSet::TensorSet(const Path& path)
{
    std::map<std::string, std::pair<TensorInfo, std::size_t>> byName;
    for (const Path& file : tensorFilesAt(path)) {
        for (const TensorInfo& tensor : m_files.emplace_back(file).tensors()) {
            if (!byName.try_emplace(tensor.name, tensor, m_files.size() - 1).second)
                throw InputError(
                    msg("%1 holds %2, as another file beside it does. Open one of the files.", file,
                        inQuotes(tensor.name)));
        }
    }
    for (auto& [name, entry] : byName) {
        m_tensors.push_back(std::move(entry.first));
        m_fileOf.push_back(entry.second);
    }
}

bool TensorSet::isAt(const Path& path)
{
    if (!std::filesystem::is_directory(path))
        return path.extension() == ".safetensors";
    return std::filesystem::exists(path / shardIndexFileName) || !tensorFilesAt(path).empty();
}

std::optional<std::size_t> TensorSet::find(const std::string& name) const
{
    const auto found = std::ranges::lower_bound(m_tensors, name, {}, &TensorInfo::name);
    if (found == m_tensors.end() || found->name != name)
        return std::nullopt;
    return found - m_tensors.begin();
}

std::uint64_t TensorSet::bytes() const
{
    std::uint64_t total = 0;
    for (const TensorInfo& tensor : m_tensors)
        total += tensor.bytes;
    return total;
}

void TensorSet::read(std::size_t tensor, std::uint64_t first, std::span<double> values) const
{
    const NumberType& type = *findNumberType(m_tensors[tensor].type);
    const std::uint64_t firstBit = first * type.bits;
    const std::size_t skipped = firstBit % 8;
    std::string stored((skipped + values.size() * type.bits + 7) / 8, '\0');
    m_files[m_fileOf[tensor]].read(m_tensors[tensor], firstBit / 8, stored);
    if (type.bits < 8)
        stored = unpackedNumbers(stored, skipped, type.bits, values.size());
    type.decode(stored.data(), values);
}

std::string TensorSet::hash(std::size_t tensor, const Progress& progress) const
{
    const TensorInfo& info = m_tensors[tensor];
    Hasher hasher;
    std::string block;
    for (std::uint64_t from = 0; from < info.bytes; from += block.size()) {
        progress.throwIfStopped();
        block.resize(std::min<std::uint64_t>(1 << 18, info.bytes - from));
        m_files[m_fileOf[tensor]].read(info, from, block);
        hasher.add(block);
    }
    return hasher.finish();
}

std::uint64_t valueCount(const TensorInfo& tensor)
{
    return numberCount(tensor) / findNumberType(tensor.type)->numbersPerValue;
}

std::uint64_t numberCount(const TensorInfo& tensor)
{
    return tensor.bytes * 8 / findNumberType(tensor.type)->bits;
}

} // namespace lathe
