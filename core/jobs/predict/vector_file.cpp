#include "jobs/predict/vector_file.h"

#include "base/hash.h"
#include "base/packing.h"

namespace lathe {
namespace {

constexpr std::size_t npyHeaderBytes = 128;

/// The header of a .npy file of float32 values.
std::string npyHeaderOf(std::int64_t rows, std::size_t columns)
{
    std::string fields = "{'descr': '<f4', 'fortran_order': False, 'shape': (" +
                         std::to_string(rows) + ", " + std::to_string(columns) + "), }";
    std::string header("\x93NUMPY\x01\x00", 8);
    fields.resize(npyHeaderBytes - header.size() - 3, ' ');
    pack(header, static_cast<std::uint16_t>(fields.size() + 1));
    return header + fields + "\n";
}

} // namespace

VectorFile::VectorFile(const Path& path, std::size_t dimensions)
    : m_path(path), m_dimensions(dimensions), m_file(File::openToUpdate(path))
{
}

std::uint64_t VectorFile::offsetOf(std::int64_t row) const
{
    return npyHeaderBytes + row * m_dimensions * sizeof(float);
}

PartWork VectorFile::workFor(const VectorFile* file, std::string_view batch, std::int64_t first,
                             std::int64_t end, std::function<std::string()> embed)
{
    return {Hasher().addField(std::to_string(first)).add(batch).finish(),
            [=, embed = std::move(embed)] { return std::pair(embed(), end - first); },
            [=](const std::string& part) {
                const std::uint64_t offset = file->offsetOf(first);
                std::string bytes(file->offsetOf(end) - offset, '\0');
                bytes.resize(file->m_file.readAt(offset, bytes.data(), bytes.size()));
                return part.ends_with(hashOf(bytes));
            }};
}

std::string VectorFile::write(std::int64_t first, std::span<const float> vectors) const
{
    const std::string_view bytes(reinterpret_cast<const char*>(vectors.data()),
                                 vectors.size_bytes());
    m_file.writeAt(offsetOf(first), bytes);
    return hashOf(bytes);
}

void VectorFile::finish(RunContext& run, std::int64_t rows, const Json& result)
{
    m_file.writeAt(0, npyHeaderOf(rows, m_dimensions));
    m_file.truncate(offsetOf(rows));
    m_file.sync();
    run.finish([&](const Path& output) {
        renamePath(m_path, output / "embeddings.npy");
        return result;
    });
}

} // namespace lathe
