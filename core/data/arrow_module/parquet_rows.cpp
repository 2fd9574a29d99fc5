#include "readers.h"

#include "base/json.h"

#include <arrow/array.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <arrow/util/byte_size.h>
#include <arrow/util/key_value_metadata.h>
#include <map>
#include <parquet/arrow/reader.h>

namespace lathe {
namespace {

constexpr std::int64_t parquetBatchRows = 4096;
constexpr std::uint64_t parquetMemoryPerByte = 50;

/// A capped memory pool that records hitting its cap, since Parquet passes on errors only as text.
class ParquetPool : public arrow::CappedMemoryPool {
public:
    explicit ParquetPool(std::int64_t most) : CappedMemoryPool(arrow::system_memory_pool(), most) {}

    arrow::Status Allocate(std::int64_t size, std::int64_t alignment, std::uint8_t** out) override
    {
        return noted(CappedMemoryPool::Allocate(size, alignment, out));
    }

    arrow::Status Reallocate(std::int64_t before, std::int64_t size, std::int64_t alignment,
                             std::uint8_t** memory) override
    {
        return noted(CappedMemoryPool::Reallocate(before, size, alignment, memory));
    }

    bool hasRefused = false;

private:
    arrow::Status noted(arrow::Status status)
    {
        hasRefused = hasRefused || status.IsOutOfMemory();
        return status;
    }
};

/// The columns that pandas made of a frame's index, and whether each has a name.
std::map<std::string, bool> pandasIndexOf(const arrow::Schema& schema)
{
    std::map<std::string, bool> index;
    const std::string text = schema.metadata() ? schema.metadata()->Get("pandas").ValueOr("") : "";
    const auto notes = nlohmann::json::parse(text, nullptr, false);
    if (!notes.is_object())
        return index;
    const auto columns = notes.find("index_columns");
    for (std::size_t i = 0; columns != notes.end() && columns->is_array() && i < columns->size();
         ++i) {
        if (const auto* name = (*columns)[i].get_ptr<const std::string*>())
            index[*name] = !name->starts_with("__") && *name != "Unnamed: 0";
    }
    return index;
}

class ParquetRows : public RowSource {
public:
    ParquetRows(std::shared_ptr<arrow::io::RandomAccessFile> source, Path path,
                std::uint64_t stored, const TableHints& hints)
        : m_source(std::move(source)), m_path(std::move(path)), m_rules(hints.rules),
          m_onlyColumn(hints.onlyColumn),
          m_mostMemory(isCurrent() ? std::max(bytesAlwaysExpanded, parquetMemoryPerByte * stored)
                                   : INT64_MAX),
          m_pool(static_cast<std::int64_t>(m_mostMemory))
    {
        open();
        nameColumns(*m_batches->schema());
        if (isCurrent())
            checkExpansion(stored);
    }

    bool next(Record& row) override
    {
        while (!m_batch || m_inBatch == m_batch->num_rows()) {
            if (!nextBatch())
                return false;
        }
        row = {.line = m_row++};
        std::size_t bytes = 0;
        for (const int field : m_fields) {
            bytes += row.cells.emplace_back(arrowCell(*m_batch->column(field), m_inBatch, m_rules))
                         .size();
            if (bytes > maxRecordBytes && isCurrent()) {
                row.fault = msg("the row is longer than %1", formatBytes(maxRecordBytes));
                break;
            }
        }
        ++m_inBatch;
        return true;
    }

private:
    bool isCurrent() const { return m_rules == DataRules::Current; }

    /// Opens the file, or opens it again, at the row group that holds the next row.
    void open()
    {
        m_batch.reset();
        m_batches.reset();
        m_file.reset();
        m_pool.hasRefused = false;
        parquet::ReaderProperties checked(&m_pool);
        checked.set_page_checksum_verification(true);
        parquet::ArrowReaderProperties streamed;
        streamed.set_batch_size(m_batchRows);
        streamed.set_pre_buffer(false); // it would keep every row group that was read
        streamed.set_arrow_extensions_enabled(isCurrent());
        parquet::arrow::FileReaderBuilder builder;
        if (const arrow::Status status = builder.Open(m_source, checked); !status.ok())
            throw unreadable(m_path, status.message());
        m_file =
            valueOrRefusal(builder.memory_pool(&m_pool)->properties(streamed)->Build(), m_path);
        const auto metadata = m_file->parquet_reader()->metadata();
        std::vector<int> groups;
        m_decodedRows = 0;
        for (int group = 0; group < metadata->num_row_groups(); ++group) {
            const std::int64_t rows = metadata->RowGroup(group)->num_rows();
            if (groups.empty() && rows > 0 && rows <= m_row - m_decodedRows)
                m_decodedRows += rows;
            else
                groups.push_back(group);
        }
        const int only = m_onlyColumn.empty() ? -1 : metadata->schema()->ColumnIndex(m_onlyColumn);
        m_batches = valueOrRefusal(only < 0 ? m_file->GetRecordBatchReader(groups)
                                            : m_file->GetRecordBatchReader(groups, {only}),
                                   m_path);
    }

    /// pandas stores an index last. A nameless one is left out, and a named one comes first.
    void nameColumns(const arrow::Schema& schema)
    {
        layout = {.format = TableFormat::Parquet, .header = true};
        const auto index = isCurrent() ? pandasIndexOf(schema) : std::map<std::string, bool>();
        for (const bool ofIndex : {true, false}) {
            for (int i = 0; i < schema.num_fields(); ++i) {
                const std::string& name = schema.field(i)->name();
                if (index.contains(name) != ofIndex || (ofIndex && !index.at(name)) ||
                    name.starts_with("__index_level_"))
                    continue;
                layout.columns.push_back(name);
                m_fields.push_back(i);
            }
        }
    }

    /// Checks for a decompression bomb before any rows are kept. Decoding is far quicker than
    /// reading rows, so a file that is small enough to be one is decoded once in advance.
    void checkExpansion(std::uint64_t stored)
    {
        const auto rows = static_cast<double>(m_file->parquet_reader()->metadata()->num_rows());
        const double least = rows * static_cast<double>(bytesOfEmptyCell * m_fields.size());
        if (expandsTooFar(static_cast<std::uint64_t>(std::clamp(least, 0.0, 1e18)), stored))
            throw tooManyCells(m_path);
        if (stored > bytesAlwaysExpanded / maxExpansion)
            return;
        for (std::uint64_t bytes = 0; nextBatch(); m_row = m_decodedRows) {
            bytes += static_cast<std::uint64_t>(arrow::util::TotalBufferSize(*m_batch));
            if (expandsTooFar(bytes, stored))
                throw tooManyCells(m_path);
        }
        m_row = 0;
        open();
    }

    /// Decodes the next batch. Rows can be of any size, so a batch that exceeds the memory limit is
    /// tried again with fewer rows.
    bool nextBatch()
    {
        do {
            m_batch.reset();
            auto batch = m_batches->Next();
            if (!batch.ok() && m_pool.hasRefused) {
                if (m_batchRows == 1)
                    throw InputError(msg("%1, row %2: it takes more than %3 of memory to decode, "
                                         "which is the limit for a file of this size.",
                                         m_path, m_row, formatBytes(m_mostMemory)));
                m_batchRows = std::max<std::int64_t>(m_batchRows / 64, 1);
                open();
                continue;
            }
            m_batch = valueOrRefusal(std::move(batch), m_path);
            if (!m_batch)
                return false;
            m_decodedRows += m_batch->num_rows();
        } while (!m_batch || m_decodedRows <= m_row);
        if (const arrow::Status status = m_batch->ValidateFull(); !status.ok())
            throw unreadable(m_path, status.message());
        m_inBatch = m_batch->num_rows() - (m_decodedRows - m_row);
        return true;
    }

    std::shared_ptr<arrow::io::RandomAccessFile> m_source;
    Path m_path;
    DataRules m_rules;
    std::string m_onlyColumn;
    std::uint64_t m_mostMemory;
    ParquetPool m_pool; ///< must outlive the members below, which allocate from it
    std::unique_ptr<parquet::arrow::FileReader> m_file;
    std::unique_ptr<arrow::RecordBatchReader> m_batches;
    std::shared_ptr<arrow::RecordBatch> m_batch;
    std::vector<int> m_fields;
    std::int64_t m_batchRows = parquetBatchRows;
    std::int64_t m_inBatch = 0;
    std::int64_t m_decodedRows = 0; ///< rows from the file's start to the end of m_batch
    std::int64_t m_row = 0;
};

} // namespace

std::unique_ptr<RowSource> openParquetRows(ByteStream& bytes, bool isFile,
                                           std::uint64_t storedBytes, const TableHints& hints)
{
    // Parquet is read from its end, so a compressed file is unpacked into memory.
    std::shared_ptr<arrow::io::RandomAccessFile> file;
    if (isFile)
        file = valueOrRefusal(arrow::io::ReadableFile::Open(bytes.path()), bytes.path());
    else
        file = arrow::io::BufferReader::FromString(bytes.readRest());
    return std::make_unique<ParquetRows>(file, bytes.path(), storedBytes, hints);
}

} // namespace lathe
