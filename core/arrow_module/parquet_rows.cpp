#include "readers.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <arrow/array.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <arrow/util/float16.h>
#include <numeric>
#include <parquet/arrow/reader.h>

namespace lathe {
namespace {

template <typename Array>
const Array& as(const arrow::Array& array)
{
    return static_cast<const Array&>(array);
}

std::string arrowCell(const arrow::Array& array, std::int64_t row);

template <typename List>
std::string arrowList(const List& list, std::int64_t row)
{
    std::string text = "[";
    for (std::int64_t i = 0; i < list.value_length(row); ++i) {
        const std::int64_t item = list.value_offset(row) + i;
        text += i > 0 ? "," : "";
        text += list.values()->IsNull(item) ? "null" : arrowCell(*list.values(), item);
    }
    return text + "]";
}

std::string arrowCell(const arrow::Array& array, std::int64_t row)
{
    using arrow::Type;
    if (array.IsNull(row))
        return {};
    switch (array.type_id()) {
    case Type::STRING:
    case Type::BINARY:
        return as<arrow::BinaryArray>(array).GetString(row);
    case Type::LARGE_STRING:
    case Type::LARGE_BINARY:
        return as<arrow::LargeBinaryArray>(array).GetString(row);
    case Type::DOUBLE:
        return formatNumber(as<arrow::DoubleArray>(array).Value(row));
    case Type::FLOAT:
        return formatNumber(as<arrow::FloatArray>(array).Value(row));
    case Type::HALF_FLOAT:
        return formatNumber(
            arrow::util::Float16::FromBits(as<arrow::HalfFloatArray>(array).Value(row)).ToFloat());
    case Type::INT64:
        return std::to_string(as<arrow::Int64Array>(array).Value(row));
    case Type::INT32:
        return std::to_string(as<arrow::Int32Array>(array).Value(row));
    case Type::DICTIONARY: {
        const auto& coded = as<arrow::DictionaryArray>(array);
        return arrowCell(*coded.dictionary(), coded.GetValueIndex(row));
    }
    case Type::LIST:
        return arrowList(as<arrow::ListArray>(array), row);
    case Type::LARGE_LIST:
        return arrowList(as<arrow::LargeListArray>(array), row);
    case Type::FIXED_SIZE_LIST:
        return arrowList(as<arrow::FixedSizeListArray>(array), row);
    default:
        return array.GetScalar(row).ValueOrDie()->ToString();
    }
}

class ParquetRows : public RowSource {
public:
    ParquetRows(const std::shared_ptr<arrow::io::RandomAccessFile>& file, Path path,
                const std::string& onlyColumn)
        : m_path(std::move(path))
    {
        parquet::ReaderProperties checked;
        checked.set_page_checksum_verification(true);
        parquet::ArrowReaderProperties streamed;
        streamed.set_batch_size(4096);
        streamed.set_pre_buffer(false); // it would keep every row group that was read
        parquet::arrow::FileReaderBuilder builder;
        if (const arrow::Status status = builder.Open(file, checked); !status.ok())
            throw unreadable(m_path, status.message());
        m_file = valueOrRefusal(builder.properties(streamed)->Build(), m_path);
        const int only = m_file->parquet_reader()->metadata()->schema()->ColumnIndex(onlyColumn);
        std::vector<int> groups(m_file->num_row_groups());
        std::iota(groups.begin(), groups.end(), 0);
        m_batches = valueOrRefusal(only < 0 || onlyColumn.empty()
                                       ? m_file->GetRecordBatchReader()
                                       : m_file->GetRecordBatchReader(groups, {only}),
                                   m_path);

        layout = {.format = TableFormat::Parquet, .header = true};
        const std::vector<std::string> names = m_batches->schema()->field_names();
        for (int i = 0; i < std::ssize(names); ++i) {
            if (names[i].starts_with("__index_level_")) // pandas' nameless index
                continue;
            layout.columns.push_back(names[i]);
            m_fields.push_back(i);
        }
    }

    bool next(Record& row) override
    {
        while (!m_batch || m_inBatch == m_batch->num_rows()) {
            m_batch = valueOrRefusal(m_batches->Next(), m_path);
            m_inBatch = 0;
            if (!m_batch)
                return false;
            if (const arrow::Status status = m_batch->ValidateFull(); !status.ok())
                throw unreadable(m_path, status.message());
        }
        row = {.line = m_row++};
        for (const int field : m_fields) {
            std::string& cell =
                row.cells.emplace_back(arrowCell(*m_batch->column(field), m_inBatch));
            if (validUtf8Length(cell) != cell.size())
                cell = "(" + countOf(std::ssize(cell), "byte") + ")";
        }
        ++m_inBatch;
        return true;
    }

private:
    Path m_path;
    std::unique_ptr<parquet::arrow::FileReader> m_file;
    std::unique_ptr<arrow::RecordBatchReader> m_batches;
    std::vector<int> m_fields;
    std::shared_ptr<arrow::RecordBatch> m_batch;
    std::int64_t m_inBatch = 0;
    std::int64_t m_row = 0;
};

} // namespace

std::unique_ptr<RowSource> openParquetRows(ByteStream& bytes, bool gzipped,
                                           const std::string& onlyColumn)
{
    // Parquet is read from its end, so a gzipped file is unpacked into memory.
    std::shared_ptr<arrow::io::RandomAccessFile> file;
    if (gzipped)
        file = arrow::io::BufferReader::FromString(bytes.readRest());
    else
        file = valueOrRefusal(arrow::io::ReadableFile::Open(bytes.path()), bytes.path());
    return std::make_unique<ParquetRows>(file, bytes.path(), onlyColumn);
}

} // namespace lathe
