#include "data/tables/writers/table_writer.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <unistd.h>
#include <xlsxwriter.h>

namespace lathe {
namespace {

class WorkbookWriter : public TableWriter {
public:
    WorkbookWriter(Path file, const std::vector<WrittenColumn>& columns)
        : m_file(std::move(file)), m_columns(columns),
          m_draft(m_file.parent_path() /
                  ("." + m_file.filename().string() + "." + std::to_string(gettid())))
    {
        File::create(m_draft); // which names the cause, if it cannot be written
        std::string folder = m_file.parent_path();
        lxw_workbook_options options{
            .constant_memory = LXW_TRUE, .tmpdir = folder.data(), .use_zip64 = LXW_FALSE};
        m_book = workbook_new_opt(m_draft.c_str(), &options);
        m_sheet = workbook_add_worksheet(m_book, nullptr);
        lxw_format* bold = workbook_add_format(m_book);
        format_set_bold(bold);
        worksheet_freeze_panes(m_sheet, 1, 0);
        for (lxw_col_t column = 0; column < columnCount(); ++column) {
            const double width = columns[column].type == WrittenColumn::Type::Text ? 24 : 12;
            worksheet_set_column(m_sheet, column, column, width, nullptr);
            writeText(column, columns[column].name, bold);
            m_formats.push_back(formatOf(columns[column]));
        }
    }
    WorkbookWriter(const WorkbookWriter&) = delete;
    WorkbookWriter& operator=(const WorkbookWriter&) = delete;

    ~WorkbookWriter() override
    {
        if (m_book != nullptr)
            workbook_close(m_book);
        unlink(m_draft.c_str());
    }

    void add(std::span<const std::string_view> cells) override
    {
        ++m_row;
        for (lxw_col_t column = 0; column < columnCount(); ++column) {
            if (cells[column].empty())
                continue;
            if (m_columns[column].type == WrittenColumn::Type::Text)
                writeText(column, cells[column], m_formats[column]);
            else
                require(worksheet_write_number(
                    m_sheet, m_row, column, parseNumber(cells[column]).value(), m_formats[column]));
        }
    }

    void commit() override
    {
        require(worksheet_autofilter(m_sheet, 0, 0, m_row, columnCount() - 1));
        require(workbook_close(std::exchange(m_book, nullptr)));
        File::openToUpdate(m_draft).sync();
        renamePath(m_draft, m_file);
    }

private:
    lxw_col_t columnCount() const { return static_cast<lxw_col_t>(m_columns.size()); }

    lxw_format* formatOf(const WrittenColumn& column)
    {
        const bool isText = column.type == WrittenColumn::Type::Text;
        if (!isText && column.decimals == 0)
            return nullptr;
        lxw_format* format = workbook_add_format(m_book);
        // With "@", editing a cell keeps it text.
        format_set_num_format(format,
                              isText ? "@" : ("0." + std::string(column.decimals, '0')).c_str());
        return format;
    }

    void require(lxw_error error) const
    {
        if (error != LXW_NO_ERROR)
            throw Error(msg("Cannot write %1: %2", m_file, lxw_strerror(error)));
    }

    void writeText(lxw_col_t column, std::string_view cell, lxw_format* format)
    {
        // A workbook spells a character as _x0041_, so text of that form needs an escape itself.
        std::string text(cell);
        for (std::size_t at = 0; (at = text.find("_x", at)) != text.npos; ++at) {
            if (text.find_first_not_of("0123456789abcdefABCDEF", at + 2) == at + 6 &&
                text[at + 6] == '_')
                text.insert(at + 1, "x005F_");
            at += text.compare(at, 7, "_x005F_") == 0 ? 6 : 0;
        }
        text = replaced(text, std::string_view("\0", 1), "_x0000_");
        const lxw_error error =
            worksheet_write_string(m_sheet, m_row, column, text.c_str(), format);
        if (error == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED)
            throw InputError(
                msg("Row %1 has more text in the column %2 than the 32,767 characters of a "
                    "workbook's cell. Save it as CSV or Parquet.",
                    m_row, inQuotes(m_columns[column].name)));
        require(error);
    }

    Path m_file;
    std::vector<WrittenColumn> m_columns;
    Path m_draft;
    lxw_workbook* m_book = nullptr;
    lxw_worksheet* m_sheet = nullptr;
    std::vector<lxw_format*> m_formats; ///< by column
    lxw_row_t m_row = 0;
};

} // namespace

std::unique_ptr<TableWriter>
openWorkbookWriter(const Path& file, const std::vector<WrittenColumn>& columns, std::uint64_t rows)
{
    if (rows >= LXW_ROW_MAX || columns.size() > LXW_COL_MAX)
        throw InputError(
            msg("A sheet holds 1,048,575 rows of 16,384 columns, and these are %1 of %2. "
                "Save them as CSV or Parquet.",
                rows, columns.size()));
    return std::make_unique<WorkbookWriter>(file, columns);
}

} // namespace lathe
