#pragma once

#include "base/progress.h"
#include "safetensors/safetensors.h"

#include <optional>

namespace lathe {

/// The tensors of a safetensors file, or of all a model folder's shards. Only headers are held.
class TensorSet {
public:
    /// Throws InputError for a file that is cut short or contradicts itself.
    explicit TensorSet(const Path& path);

    /// Whether the path is a safetensors file, or a folder with some, by the names alone.
    static bool isAt(const Path& path);

    /// Sorted by name.
    const std::vector<TensorInfo>& tensors() const { return m_tensors; }
    std::optional<std::size_t> find(const std::string& name) const;
    std::uint64_t bytes() const;

    /// Decodes a tensor's numbers into `values`, starting at the flat index `first`.
    void read(std::size_t tensor, std::uint64_t first, std::span<double> values) const;
    /// The SHA-256 of a tensor's stored bytes.
    std::string hash(std::size_t tensor, const Progress& progress) const;

private:
    std::vector<SafetensorsFile> m_files;
    std::vector<TensorInfo> m_tensors;
    std::vector<std::size_t> m_fileOf;
};

std::uint64_t valueCount(const TensorInfo& tensor);
/// How many numbers TensorSet::read() gives for a tensor: valueCount(), doubled if it is complex.
std::uint64_t numberCount(const TensorInfo& tensor);

} // namespace lathe
