#include "safetensors/safetensors.h"

#include "base/error.h"
#include "base/json.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "safetensors/number_types.h"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace lathe {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors is little-endian");

constexpr std::uint64_t maxHeaderBytes = 100'000'000;
constexpr std::size_t maxDimensions = 64;

/// The size that a tensor's type and shape imply. Throws FormatFault if either is invalid.
std::uint64_t tensorBytes(const TensorInfo& tensor)
{
    const NumberType* type = findNumberType(tensor.type);
    if (type == nullptr)
        throw FormatFault(
            msg("%1 has the unknown type %2", inQuotes(tensor.name), inQuotes(tensor.type)));
    std::uint64_t bits = type->bits * type->numbersPerValue;
    for (const std::int64_t extent : tensor.shape) {
        if (extent < 0 || __builtin_mul_overflow(bits, extent, &bits))
            throw FormatFault(msg("%1 has an impossible shape", inQuotes(tensor.name)));
    }
    if (bits % 8 != 0)
        throw FormatFault(msg("%1 has an impossible shape", inQuotes(tensor.name)));
    return bits / 8;
}

std::vector<TensorInfo> readSafetensorsHeader(const File& file)
{
    const std::uint64_t size = file.size();
    std::uint64_t length = 0;
    if (file.readAt(0, reinterpret_cast<char*>(&length), 8) != 8 || length > size - 8)
        throw FormatFault(msg("its header is cut short, or it is another kind of file"));
    if (length > maxHeaderBytes)
        throw FormatFault(msg("its header is larger than %1", formatBytes(maxHeaderBytes)));
    std::string header(length, '\0');
    file.readAt(8, header.data(), length);
    const std::uint64_t dataStart = 8 + length;

    simdjson::dom::parser parser;
    const simdjson::dom::object entries = parser.parse(header);
    std::vector<TensorInfo> tensors;
    for (const auto entry : entries) {
        if (entry.key == "__metadata__")
            continue;
        TensorInfo tensor{std::string(entry.key),
                          std::string(std::string_view(entry.value["dtype"]))};
        const simdjson::dom::array extents = entry.value["shape"];
        if (extents.size() > maxDimensions)
            throw FormatFault(
                msg("%1 has more than %2 dimensions", inQuotes(tensor.name), maxDimensions));
        for (const std::int64_t extent : extents)
            tensor.shape.push_back(extent);
        const std::uint64_t begin = entry.value["data_offsets"].at(0);
        const std::uint64_t end = entry.value["data_offsets"].at(1);
        if (end > size - dataStart)
            throw FormatFault(msg("it ends before the tensor %1 does", inQuotes(tensor.name)));
        tensor.offset = dataStart + begin;
        tensor.bytes = tensorBytes(tensor);
        if (begin > end || end - begin != tensor.bytes)
            throw FormatFault(msg("the size of %1 does not fit its shape", inQuotes(tensor.name)));
        tensors.push_back(std::move(tensor));
    }

    std::ranges::sort(tensors, {},
                      [](const auto& one) { return std::pair(one.offset, one.bytes); });
    std::uint64_t covered = dataStart;
    for (const TensorInfo& tensor : tensors) {
        if (tensor.offset != covered)
            throw FormatFault(
                msg("%1 overlaps another tensor or follows a gap", inQuotes(tensor.name)));
        covered += tensor.bytes;
    }
    if (covered != size)
        throw FormatFault(msg("it has bytes behind its last tensor"));
    std::ranges::sort(tensors, {}, &TensorInfo::name);
    const auto twice = std::ranges::adjacent_find(tensors, {}, &TensorInfo::name);
    if (twice != tensors.end())
        throw FormatFault(msg("it has two tensors called %1", inQuotes(twice->name)));
    return tensors;
}

} // namespace

std::string formatShape(const Shape& shape)
{
    std::vector<std::string> extents;
    for (const std::int64_t extent : shape)
        extents.push_back(std::to_string(extent));
    return "[" + joined(extents, ", ") + "]";
}

std::int64_t elementsOf(const Shape& shape)
{
    return std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies<>());
}

SafetensorsFile::SafetensorsFile(const Path& path)
    : m_file(File::openToRead(path)), m_opened(FileStamp::of(m_file))
{
    try {
        m_tensors = readSafetensorsHeader(m_file);
    } catch (const std::exception& error) {
        throw InputError(msg("%1 is not a whole safetensors file: %2", path, causeSentence(error)));
    }
}

void SafetensorsFile::read(const TensorInfo& tensor, void* destination) const
{
    read(tensor, 0, {static_cast<char*>(destination), tensor.bytes});
}

void SafetensorsFile::read(const TensorInfo& tensor, std::uint64_t from, std::span<char> part) const
{
    if (m_file.readAt(tensor.offset + from, part.data(), part.size()) != part.size())
        throw Error(msg("%1 was cut short while it was being read.", path()));
}

void SafetensorsFile::requireUnchanged() const
{
    if (FileStamp::of(m_file) != m_opened)
        throw Error(msg("%1 was written to while it was being read.", path()));
}

void writeSafetensors(const Path& path, const std::vector<TensorInfo>& tensors,
                      const std::function<std::string_view(std::size_t)>& bytesOf)
{
    Json entries{{"__metadata__", {{"format", "pt"}}}};
    std::uint64_t offset = 0;
    for (const TensorInfo& tensor : tensors) {
        const std::uint64_t end = offset + tensorBytes(tensor);
        entries[tensor.name] = {
            {"dtype", tensor.type}, {"shape", tensor.shape}, {"data_offsets", {offset, end}}};
        offset = end;
    }
    std::string header = dumpJson(entries, -1);
    header.resize((header.size() + 7) / 8 * 8, ' ');
    const std::uint64_t length = header.size();

    PendingFile file(path);
    file.write(std::string(reinterpret_cast<const char*>(&length), 8) + header);
    for (std::size_t i = 0; i < tensors.size(); ++i)
        file.write(bytesOf(i));
    file.commit();
}

} // namespace lathe
