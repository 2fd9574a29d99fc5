#include "readers.h"

#include "base/json.h"
#include "base/numbers.h"
#include "base/strings.h"

#include <arrow/array.h>
#include <arrow/extension/fixed_shape_tensor.h>
#include <arrow/scalar.h>
#include <arrow/util/float16.h>

namespace lathe {
namespace {

using arrow::Type;

template <typename Array>
const Array& as(const arrow::Array& array)
{
    return static_cast<const Array&>(array);
}

std::string uuidText(std::string_view bytes)
{
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text += i == 4 || i == 6 || i == 8 || i == 10 ? "-" : "";
        text += "0123456789abcdef"[bytes[i] >> 4 & 15];
        text += "0123456789abcdef"[bytes[i] & 15];
    }
    return text;
}

/// Writes an Arrow value as text. Nested values become JSON, but numbers keep "nan" and "inf".
class CellWriter {
public:
    explicit CellWriter(DataRules rules) : m_isCurrent(rules == DataRules::Current) {}

    std::string cell(const arrow::Array& array, std::int64_t row)
    {
        if (!array.IsNull(row))
            write(array, row, false);
        if (m_isCurrent && arrow::is_floating(array.type_id()) && m_text.ends_with("nan"))
            m_text.clear();
        return std::move(m_text);
    }

private:
    void writeItem(const arrow::Array& array, std::int64_t row)
    {
        if (array.IsNull(row))
            m_text += "null";
        else
            write(array, row, m_isCurrent);
    }

    void writeText(std::string_view text, bool quoted)
    {
        if (quoted && validUtf8Length(text) < text.size())
            m_text += "\"(" + countOf(std::ssize(text), "byte").english() + ")\"";
        else
            m_text += quoted ? std::string_view(dumpJson(text, -1)) : text;
    }

    /// A cell beyond the limit on a row is refused, so the rest of it need not be written.
    bool hasRoom() const { return !m_isCurrent || m_text.size() <= maxRecordBytes; }

    template <typename List>
    void writeList(const List& list, std::int64_t row)
    {
        m_text += '[';
        for (std::int64_t i = 0; i < list.value_length(row) && hasRoom(); ++i) {
            m_text += i > 0 ? "," : "";
            writeItem(*list.values(), list.value_offset(row) + i);
        }
        m_text += ']';
    }

    void writeStruct(const arrow::StructArray& record, std::int64_t row)
    {
        m_text += '{';
        for (int i = 0; i < record.num_fields(); ++i) {
            m_text += i > 0 ? "," : "";
            writeText(record.type()->field(i)->name(), true);
            m_text += ':';
            writeItem(*record.field(i), row);
        }
        m_text += '}';
    }

    void writeMap(const arrow::MapArray& map, std::int64_t row)
    {
        m_text += '{';
        for (std::int64_t i = 0; i < map.value_length(row) && hasRoom(); ++i) {
            m_text += i > 0 ? "," : "";
            writeText(CellWriter(DataRules::Current).cell(*map.keys(), map.value_offset(row) + i),
                      true);
            m_text += ':';
            writeItem(*map.items(), map.value_offset(row) + i);
        }
        m_text += '}';
    }

    /// Writes a tensor as nested lists. The type's shape is in storage order, and its permutation
    /// gives the logical order of the axes.
    void writeTensor(const arrow::extension::FixedShapeTensorType& type, const arrow::Array& values,
                     std::int64_t start, std::size_t axis)
    {
        const std::vector<std::int64_t>& shape = type.shape();
        if (axis == shape.size())
            return writeItem(values, start);
        const std::size_t stored =
            type.permutation().empty() ? axis : static_cast<std::size_t>(type.permutation()[axis]);
        std::int64_t stride = 1;
        for (std::size_t later = stored + 1; later < shape.size(); ++later)
            stride *= shape[later];
        m_text += '[';
        for (std::int64_t i = 0; i < shape.at(stored) && hasRoom(); ++i) {
            m_text += i > 0 ? "," : "";
            writeTensor(type, values, start + i * stride, axis + 1);
        }
        m_text += ']';
    }

    void writeExtension(const arrow::ExtensionArray& array, std::int64_t row, bool quoted)
    {
        const std::string name = array.extension_type()->extension_name();
        const arrow::Array& storage = *array.storage();
        if (name == "arrow.uuid") {
            writeText(uuidText(as<arrow::FixedSizeBinaryArray>(storage).GetView(row)), quoted);
        } else if (name == "arrow.bool8") {
            m_text += as<arrow::Int8Array>(storage).Value(row) != 0 ? "true" : "false";
        } else if (name == "arrow.fixed_shape_tensor") {
            const auto& list = as<arrow::FixedSizeListArray>(storage);
            writeTensor(static_cast<const arrow::extension::FixedShapeTensorType&>(*array.type()),
                        *list.values(), list.value_offset(row), 0);
        } else {
            write(storage, row, quoted && name != "arrow.json");
        }
    }

    /// Writes a nested, extension or fixed-size binary value. False for any other type, which is
    /// left to Arrow's ToString().
    bool writeComposite(const arrow::Array& array, std::int64_t row, bool quoted)
    {
        if (array.type_id() == Type::EXTENSION)
            writeExtension(as<arrow::ExtensionArray>(array), row, quoted);
        else if (array.type_id() == Type::STRUCT)
            writeStruct(as<arrow::StructArray>(array), row);
        else if (array.type_id() == Type::MAP)
            writeMap(as<arrow::MapArray>(array), row);
        else if (array.type_id() == Type::LIST_VIEW)
            writeList(as<arrow::ListViewArray>(array), row);
        else if (array.type_id() == Type::LARGE_LIST_VIEW)
            writeList(as<arrow::LargeListViewArray>(array), row);
        else if (array.type_id() == Type::FIXED_SIZE_BINARY)
            writeText(as<arrow::FixedSizeBinaryArray>(array).GetView(row), quoted);
        else
            return false;
        return true;
    }

    void write(const arrow::Array& array, std::int64_t row, bool quoted)
    {
        switch (array.type_id()) {
        case Type::STRING:
        case Type::BINARY:
            return writeText(as<arrow::BinaryArray>(array).GetView(row), quoted);
        case Type::LARGE_STRING:
        case Type::LARGE_BINARY:
            return writeText(as<arrow::LargeBinaryArray>(array).GetView(row), quoted);
        case Type::DOUBLE:
            return writeText(formatNumber(as<arrow::DoubleArray>(array).Value(row)), false);
        case Type::FLOAT:
            return writeText(formatNumber(as<arrow::FloatArray>(array).Value(row)), false);
        case Type::HALF_FLOAT: {
            const std::uint16_t bits = as<arrow::HalfFloatArray>(array).Value(row);
            return writeText(formatNumber(arrow::util::Float16::FromBits(bits).ToFloat()), false);
        }
        case Type::INT64:
            return writeText(std::to_string(as<arrow::Int64Array>(array).Value(row)), false);
        case Type::INT32:
            return writeText(std::to_string(as<arrow::Int32Array>(array).Value(row)), false);
        case Type::DICTIONARY: {
            const auto& coded = as<arrow::DictionaryArray>(array);
            if (const std::int64_t at = coded.GetValueIndex(row); !coded.dictionary()->IsNull(at))
                write(*coded.dictionary(), at, quoted);
            return;
        }
        case Type::LIST:
            return writeList(as<arrow::ListArray>(array), row);
        case Type::LARGE_LIST:
            return writeList(as<arrow::LargeListArray>(array), row);
        case Type::FIXED_SIZE_LIST:
            return writeList(as<arrow::FixedSizeListArray>(array), row);
        default:
            if (m_isCurrent && writeComposite(array, row, quoted))
                return;
            const Type::type type = array.type_id();
            const bool isBare = arrow::is_integer(type) || arrow::is_decimal(type) ||
                                type == Type::BOOL || type == Type::DURATION;
            writeText(array.GetScalar(row).ValueOrDie()->ToString(), quoted && !isBare);
        }
    }

    bool m_isCurrent;
    std::string m_text;
};

} // namespace

std::string arrowCell(const arrow::Array& array, std::int64_t row, DataRules rules)
{
    std::string cell = CellWriter(rules).cell(array, row);
    if (validUtf8Length(cell) != cell.size())
        return "(" + countOf(std::ssize(cell), "byte").english() + ")";
    return cell;
}

} // namespace lathe
