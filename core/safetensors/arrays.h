#pragma once

#include "base/error.h"
#include "safetensors/safetensors.h"

#include <algorithm>

// Plain vectors in safetensors files, for code that has no LibTorch.
namespace lathe {

template <typename Value>
inline constexpr const char* tensorTypeOf = std::is_same_v<Value, float>          ? "F32"
                                            : std::is_same_v<Value, std::int32_t> ? "I32"
                                                                                  : "I64";

/// Collects vectors, which must outlive it, and writes them as one file.
class ArrayWriter {
public:
    /// Adds a tensor: a vector, or a row-major matrix if `columns` is not 0.
    template <typename Value>
    ArrayWriter& add(const std::string& name, const std::vector<Value>& values,
                     std::int64_t columns = 0)
    {
        m_infos.push_back({name, tensorTypeOf<Value>,
                           columns == 0 ? Shape{std::ssize(values)}
                                        : Shape{std::ssize(values) / columns, columns}});
        m_bytes.emplace_back(reinterpret_cast<const char*>(values.data()),
                             values.size() * sizeof(Value));
        return *this;
    }

    void write(const Path& path) const
    {
        writeSafetensors(path, m_infos, [this](std::size_t index) { return m_bytes[index]; });
    }

private:
    std::vector<TensorInfo> m_infos;
    std::vector<std::string_view> m_bytes;
};

/// Reads the tensor `name`. Throws InputError unless the file has it with that type and shape. A
/// dimension of -1 in `shape` matches any size.
template <typename Value>
std::vector<Value> readArray(const SafetensorsFile& file, const std::string& name,
                             const Shape& shape)
{
    const auto info = std::ranges::find(file.tensors(), name, &TensorInfo::name);
    if (info == file.tensors().end())
        throw InputError(msg("%1 lacks the tensor %2.", file.path(), name));
    const auto fits = [](std::int64_t found, std::int64_t wanted) {
        return wanted < 0 || found == wanted;
    };
    if (info->type != tensorTypeOf<Value> || !std::ranges::equal(info->shape, shape, fits))
        throw InputError(msg("%1 has %2 as %3 %4, where %5 %6 is needed.", file.path(), name,
                             info->type, formatShape(info->shape), tensorTypeOf<Value>,
                             formatShape(shape)));
    std::vector<Value> values(info->bytes / sizeof(Value));
    file.read(*info, values.data());
    return values;
}

} // namespace lathe
