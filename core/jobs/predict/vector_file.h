#pragma once

#include "runs/part_runner.h"

namespace lathe {

/// The .npy output of an embedding run, into which each part writes its own rows. Vectors are many
/// times the size of their text, so a saved part ends with their hash, and does not hold them.
class VectorFile {
public:
    VectorFile(const Path& path, std::size_t dimensions);

    /// The part for the rows from `first` to `end`, whose packed texts are `batch`. `embed` must
    /// return something that ends with what write() returned. Only rank 0 needs a `file`.
    static PartWork workFor(const VectorFile* file, std::string_view batch, std::int64_t first,
                            std::int64_t end, std::function<std::string()> embed);
    /// Writes the vectors of the rows from `first` on, and returns their hash. Thread-safe.
    std::string write(std::int64_t first, std::span<const float> vectors) const;
    /// Ends the run with this file as its output, and `result`.
    void finish(RunContext& run, std::int64_t rows, const Json& result);

private:
    std::uint64_t offsetOf(std::int64_t row) const;

    Path m_path;
    std::size_t m_dimensions;
    File m_file;
};

} // namespace lathe
