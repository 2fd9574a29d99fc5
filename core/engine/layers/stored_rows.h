#pragma once

#include "engine/tensor_files.h"

#include <mutex>

namespace lathe {

/// A matrix in a safetensors file, whose rows are read lazily. Most of a multilingual model is its
/// embedding table, and a text uses few of the rows.
class StoredRows {
public:
    /// `file` must outlive this object.
    StoredRows(const SafetensorsFile& file, TensorInfo matrix);

    /// The rows at those indices, in fp32 on the CPU. Thread-safe. Throws if it must read from the
    /// file and the file has changed.
    at::Tensor select(const at::Tensor& numbers);

private:
    std::int64_t slotOf(std::int64_t number);

    const SafetensorsFile& m_file;
    TensorInfo m_matrix;
    std::mutex m_mutex;
    at::Tensor m_rows; ///< in the order of their first use; the rest takes no memory
    std::vector<std::int64_t> m_slots; ///< for each row of the matrix: its index in m_rows, or -1
    std::int64_t m_rowsRead = 0;
};

} // namespace lathe
