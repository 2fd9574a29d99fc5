#include "readers.h"

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/io/interfaces.h>
#include <arrow/table.h>
#include <parquet/arrow/writer.h>

namespace lathe {
namespace {

void requireEncoded(const arrow::Status& status)
{
    if (!status.ok())
        throw Error(msg("Arrow cannot write Parquet: %1", status.message()));
}

/// Holds what Arrow writes until it is taken, so that Lathe's own files report a full disk.
class HeldOutput : public arrow::io::OutputStream {
public:
    arrow::Status Close() override { return arrow::Status::OK(); }
    bool closed() const override { return false; }
    arrow::Result<std::int64_t> Tell() const override { return m_written; }
    using OutputStream::Write;
    arrow::Status Write(const void* data, std::int64_t size) override
    {
        m_held.append(static_cast<const char*>(data), size);
        m_written += size;
        return arrow::Status::OK();
    }

    std::string take() { return std::exchange(m_held, {}); }

private:
    std::string m_held;
    std::int64_t m_written = 0;
};

template <typename Value>
std::shared_ptr<arrow::Array> arrayOf(const std::vector<Value>& values)
{
    constexpr bool isText = std::is_same_v<Value, std::string_view>;
    using NumberBuilder = std::conditional_t<std::is_same_v<Value, std::optional<double>>,
                                             arrow::DoubleBuilder, arrow::Int64Builder>;
    std::conditional_t<isText, arrow::StringBuilder, NumberBuilder> builder;
    for (const Value& value : values) {
        if constexpr (isText)
            requireEncoded(builder.Append(value));
        else
            requireEncoded(value ? builder.Append(*value) : builder.AppendNull());
    }
    std::shared_ptr<arrow::Array> array;
    requireEncoded(builder.Finish(&array));
    return array;
}

class ArrowParquetEncoder : public ParquetEncoder {
public:
    std::string encode(const std::vector<Column>& columns) override
    {
        arrow::FieldVector fields;
        arrow::ArrayVector arrays;
        for (const Column& column : columns) {
            arrays.push_back(
                std::visit([](const auto& values) { return arrayOf(values); }, column.values));
            fields.push_back(arrow::field(column.name, arrays.back()->type()));
        }
        const auto table = arrow::Table::Make(arrow::schema(fields), arrays);
        if (!m_writer) {
            auto opened = parquet::arrow::FileWriter::Open(
                *table->schema(), arrow::default_memory_pool(), m_output,
                parquet::WriterProperties::Builder()
                    .compression(parquet::Compression::SNAPPY)
                    ->build());
            requireEncoded(opened.status());
            m_writer = std::move(opened).ValueUnsafe();
        }
        requireEncoded(m_writer->WriteTable(*table, std::max<std::int64_t>(table->num_rows(), 1)));
        return m_output->take();
    }

    std::string finish() override
    {
        requireEncoded(m_writer->Close());
        return m_output->take();
    }

private:
    std::shared_ptr<HeldOutput> m_output = std::make_shared<HeldOutput>();
    std::unique_ptr<parquet::arrow::FileWriter> m_writer;
};

} // namespace

std::unique_ptr<ParquetEncoder> makeParquetEncoder()
{
    return std::make_unique<ArrowParquetEncoder>();
}

} // namespace lathe
