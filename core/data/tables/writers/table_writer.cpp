#include "data/tables/writers/table_writer.h"

#include "base/name_words.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/formats/arrow_readers.h"

#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

class CsvWriter : public TableWriter {
public:
    CsvWriter(const Path& file, const std::vector<WrittenColumn>& columns)
        : m_file(file), m_columns(columns)
    {
        for (const WrittenColumn& column : columns)
            m_text.append(csvText(column.name)).append(",");
        m_text.back() = '\n';
    }

    void add(std::span<const std::string_view> cells) override
    {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (m_columns[i].type == WrittenColumn::Type::Text)
                m_text += csvValue(cells[i]);
            else
                m_text += cells[i];
            m_text += i + 1 < cells.size() ? ',' : '\n';
        }
        if (m_text.size() > 1'000'000)
            m_file.write(std::exchange(m_text, {}));
    }

    void commit() override
    {
        m_file.write(m_text);
        m_file.commit();
    }

private:
    PendingFile m_file;
    std::vector<WrittenColumn> m_columns;
    std::string m_text;
};

class ParquetWriter : public TableWriter {
public:
    ParquetWriter(const Path& file, const std::vector<WrittenColumn>& columns)
        : m_file(file), m_columns(columns), m_cells(columns.size())
    {
    }

    void add(std::span<const std::string_view> cells) override
    {
        constexpr std::size_t bytesInARowGroup = 64'000'000;
        if (m_bytes > bytesInARowGroup)
            writeRowGroup();
        for (std::size_t i = 0; i < cells.size(); ++i)
            m_bytes += sizeof(std::string) + m_cells[i].emplace_back(cells[i]).size();
    }

    void commit() override
    {
        writeRowGroup();
        m_file.write(m_encoder->finish());
        m_file.commit();
    }

private:
    void writeRowGroup()
    {
        std::vector<ParquetEncoder::Column> columns;
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            const auto add = [&](auto parse) {
                std::vector<decltype(parse(""))> values(m_cells[i].size());
                std::ranges::transform(m_cells[i], values.begin(), parse);
                columns.push_back({m_columns[i].name, std::move(values)});
            };
            if (m_columns[i].type == WrittenColumn::Type::Text)
                add([](std::string_view cell) { return cell; });
            else if (m_columns[i].type == WrittenColumn::Type::Integer)
                add(parseInteger);
            else
                add(parseNumber);
        }
        m_file.write(m_encoder->encode(columns));
        m_cells.assign(m_columns.size(), {});
        m_bytes = 0;
    }

    PendingFile m_file;
    std::vector<WrittenColumn> m_columns;
    std::vector<std::vector<std::string>> m_cells; ///< of the next row group, by column
    std::size_t m_bytes = 0;
    std::unique_ptr<ParquetEncoder> m_encoder = arrowReaders().makeParquetEncoder();
};

} // namespace

std::string csvValue(std::string_view cell)
{
    const bool isNegative =
        cell.starts_with('-') && cell.find_first_not_of("0123456789.,", 1) == cell.npos;
    if (!isNegative)
        return csvText(cell);
    return cell.find(',') == cell.npos ? std::string(cell) : '"' + std::string(cell) + '"';
}

std::string_view withoutFormulaGuard(std::string_view cell)
{
    return cell.substr(cell.starts_with('\'') && cell.find_first_of("=+-@\t\r") == 1 ? 1 : 0);
}

bool ColumnTyper::add(std::string_view cell)
{
    if (m_isText || cell.empty())
        return !m_isText;
    if (m_mark != DecimalMark::Comma)
        addWithPoint(cell);
    else if (cell.find('.') == cell.npos)
        addWithPoint(replaced(cell, ",", "."));
    else
        m_isText = true; // the point groups thousands, or is part of a code
    return !m_isText;
}

std::size_t ColumnTyper::fixedDecimals() const
{
    return m_hasPadding && m_fewestDecimals == m_mostDecimals ? m_mostDecimals : 0;
}

void ColumnTyper::addWithPoint(std::string_view cell)
{
    constexpr std::size_t mostExactDigits = 15; // of a double, and so of a spreadsheet
    const std::optional<double> number = parseNumber(cell);
    const std::string_view digits = cell.substr(cell.starts_with('-') ? 1 : 0);
    const std::size_t point = std::min(digits.find('.'), digits.size());
    const std::size_t decimals = digits.size() - std::min(point + 1, digits.size());
    const bool isPlain = digits.find_first_not_of("0123456789.") == digits.npos && point > 0 &&
                         (point == 1 || digits[0] != '0') && !digits.ends_with('.') &&
                         point + decimals <= mostExactDigits;
    const bool isWhole = digits.find_first_of(".e") == digits.npos;
    m_isText = !number || !std::isfinite(*number) ||
               !(isPlain || (!isWhole && formatNumber(*number) == cell));
    m_hasFraction = m_hasFraction || !isWhole;
    m_hasPadding = m_hasPadding || (isPlain && decimals > 1 && digits.ends_with('0'));
    m_fewestDecimals = std::min(m_fewestDecimals, decimals);
    m_mostDecimals = std::max(m_mostDecimals, decimals);
}

WrittenColumn::Type ColumnTyper::type() const
{
    using enum WrittenColumn::Type;
    if (m_isText || m_fewestDecimals == SIZE_MAX ||
        (m_hasPadding && m_fewestDecimals < m_mostDecimals))
        return Text;
    return m_hasFraction ? Number : Integer;
}

bool TableWriter::writes(const Path& file)
{
    return file.has_extension() &&
           isListed(lowered(file.extension().native()), ".csv .parquet .xlsx");
}

std::unique_ptr<TableWriter>
TableWriter::open(const Path& file, const std::vector<WrittenColumn>& columns, std::uint64_t rows)
{
    if (!writes(file))
        throw InputError(
            msg("The name %1 must end with .csv, .parquet or .xlsx.", file.filename()));
    const std::string suffix = lowered(file.extension().native());
    if (suffix == ".csv")
        return std::make_unique<CsvWriter>(file, columns);
    if (suffix == ".parquet")
        return std::make_unique<ParquetWriter>(file, columns);
    return openWorkbookWriter(file, columns, rows);
}

} // namespace lathe
