#pragma once

#include "base/files.h"

#include <functional>
#include <span>
#include <vector>

namespace lathe {

using Shape = std::vector<std::int64_t>;

/// A shape as text, such as "[384, 1536]".
std::string formatShape(const Shape& shape);
std::int64_t elementsOf(const Shape& shape);

/// One tensor of a safetensors file.
struct TensorInfo {
    std::string name;
    std::string type; ///< as the format names it: "F32", "BF16", "I64" and so on
    Shape shape;
    std::uint64_t offset = 0; ///< from the start of the file
    std::uint64_t bytes = 0;
};

/// Reads and checks a file's header; tensors are read only on demand.
class SafetensorsFile {
public:
    /// Throws InputError for a file that is cut short or contradicts itself.
    explicit SafetensorsFile(const Path& path);

    const Path& path() const { return m_file.path(); }
    /// The file's tensors, sorted by name.
    const std::vector<TensorInfo>& tensors() const { return m_tensors; }
    /// Reads a whole tensor into `destination`, which must have room for `tensor.bytes`.
    void read(const TensorInfo& tensor, void* destination) const;
    /// Fills `part` with the tensor's bytes, starting `from` bytes into the tensor.
    void read(const TensorInfo& tensor, std::uint64_t from, std::span<char> part) const;
    /// Throws if the file has been written to since it was opened. Moving, replacing or removing it
    /// is harmless.
    void requireUnchanged() const;

private:
    File m_file;
    FileStamp m_opened;
    std::vector<TensorInfo> m_tensors;
};

/// Writes the tensors in order. `bytesOf` is asked once for each index, and its answer need only
/// last until the next call, so that a model on a GPU is never copied whole.
void writeSafetensors(const Path& path, const std::vector<TensorInfo>& tensors,
                      const std::function<std::string_view(std::size_t)>& bytesOf);

} // namespace lathe
