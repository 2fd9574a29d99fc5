#include "widgets/common/value_table.h"

#include "base/numbers.h"
#include "widgets/common/controls.h"
#include "widgets/common/table_copy.h"
#include "widgets/common/theme.h"

#include <QHeaderView>

#include <cmath>

namespace lathe {
namespace {

constexpr int longestCell = 2000;

} // namespace

Cell Cell::of(double value, Tone tone)
{
    return {fromStd(formatSignificant(value, 4)), value, tone};
}

QColor colourOf(Cell::Tone tone)
{
    const Theme& colours = theme();
    return std::array{colours.text, colours.muted, colours.good, colours.warning, colours.bad}.at(
        static_cast<std::size_t>(tone));
}

void CellModel::setRows(QStringList titles, CellRows rows)
{
    if (titles == m_titles && rows.size() == m_rows.size() && !rows.empty()) {
        m_rows = std::move(rows);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    m_titles = std::move(titles);
    m_rows = std::move(rows);
    endResetModel();
}

int CellModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int CellModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_titles.size());
}

QVariant CellModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.column() >= std::ssize(m_rows[index.row()]))
        return {};
    const Cell& cell = m_rows[index.row()][index.column()];
    switch (role) {
    case Qt::DisplayRole:
        return cell.text.left(longestCell);
    case Qt::ToolTipRole:
        return plainTooltip(cell.text.left(longestCell));
    case Qt::ForegroundRole:
        return colourOf(cell.tone);
    case Qt::DecorationRole:
        return cell.swatch.isValid() ? QVariant(dotOf(cell.swatch)) : QVariant();
    case Qt::UserRole:
        return cell.number ? QVariant(std::isnan(*cell.number) ? HUGE_VAL : *cell.number)
                           : QVariant(cell.text);
    default:
        return {};
    }
}

QVariant CellModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    return role == Qt::DisplayRole ? m_titles.value(section)
                                   : plainTooltip(m_titles.value(section));
}

ValueTable::ValueTable(const QString& accessibleName, const char* objectName,
                       std::vector<int> stretching)
    : m_stretching(std::move(stretching))
{
    m_shown->setSourceModel(m_cells);
    m_shown->setSortRole(Qt::UserRole);
    m_shown->setFilterKeyColumn(-1);
    m_shown->setFilterCaseSensitivity(Qt::CaseInsensitive);
    styleTable(this, accessibleName, objectName);
    setModel(m_shown);
    addCopyMenu(this);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setSortIndicatorClearable(true);
    horizontalHeader()->setResizeContentsPrecision(100);
    horizontalHeader()->setMinimumSectionSize(48);
    setSortingEnabled(true);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ValueTable::rowSelected);
}

void ValueTable::setRows(QStringList titles, CellRows rows)
{
    constexpr int widestColumn = 260;
    m_cells->setRows(std::move(titles), std::move(rows));
    for (int column = 0; column < m_cells->columnCount(); ++column) {
        const bool stretches = std::ranges::count(m_stretching, column) > 0;
        horizontalHeader()->setSectionResizeMode(column, stretches ? QHeaderView::Stretch
                                                                   : QHeaderView::Interactive);
        const int title = fontMetrics().horizontalAdvance(
            m_cells->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        if (!stretches)
            setColumnWidth(column, std::min(widestColumn,
                                            std::max(title + 8, sizeHintForColumn(column)) + 10));
    }
    if (wordWrap())
        verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
}

std::optional<std::size_t> ValueTable::selectedRow() const
{
    const QModelIndexList rows = selectionModel()->selectedRows();
    if (rows.isEmpty())
        return std::nullopt;
    return m_shown->mapToSource(rows.front()).row();
}

} // namespace lathe
