#include "data/tables/row_source.h"

#include "data/tables/formats/npy_header.h"

namespace lathe {
namespace {

class NpyRows : public RowSource {
public:
    explicit NpyRows(std::unique_ptr<ByteStream> bytes)
        : m_bytes(std::move(bytes)), m_header(NpyHeader::read(*m_bytes))
    {
        const std::vector<std::size_t>& shape = m_header.shape;
        const std::size_t width = std::min(shape.size() > 1 ? shape[1] : 1, maxColumns + 1);
        layout = {.format = TableFormat::Npy,
                  .header = shape.size() == 3,
                  .columns = channelNames(width)};
        for (std::size_t i = 0; !layout.header && i < width; ++i)
            layout.columns[i] = std::to_string(i);
        // Stored column by column, no row is whole before the end of the file.
        if (m_header.columnMajor)
            m_items = m_bytes->readRest();
    }

    bool next(Record& row) override
    {
        const std::size_t rows = m_header.shape[0];
        if (m_row == rows)
            return false;
        const std::size_t width = layout.columns.size();
        const std::size_t steps = m_header.rowItems / width;
        const std::size_t rowBytes = m_header.rowItems * m_header.itemBytes;
        if (!m_header.columnMajor)
            m_items = m_bytes->read(rowBytes);
        row = {std::vector<std::string>(width), static_cast<std::int64_t>(m_row)};
        if (m_items.size() / rowBytes < (m_header.columnMajor ? rows : 1))
            row.fault = msg("the file is cut short; it should have %1 rows", rows);
        for (std::size_t column = 0; row.fault.empty() && column < width; ++column) {
            std::string& cell = row.cells[column];
            for (std::size_t step = 0; step < steps; ++step) {
                const std::size_t item = m_header.columnMajor
                                             ? m_row + rows * (column + width * step)
                                             : column * steps + step;
                cell += !layout.header ? "" : step == 0 ? "[" : ",";
                m_header.writeItem(m_items.data() + item * m_header.itemBytes, cell);
            }
            cell += layout.header ? "]" : "";
        }
        ++m_row;
        return true;
    }

private:
    std::unique_ptr<ByteStream> m_bytes;
    NpyHeader m_header;
    std::string m_items;
    std::size_t m_row = 0;
};

} // namespace

std::unique_ptr<RowSource> openNpyRows(std::unique_ptr<ByteStream> bytes)
{
    return std::make_unique<NpyRows>(std::move(bytes));
}

} // namespace lathe
