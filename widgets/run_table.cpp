#include "widgets/run_table.h"

#include "widgets/controls.h"
#include "widgets/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lathe {
namespace {

/// Draws the state as a pill, the run's colour before its name, and a bar under its progress.
class RunDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        const Theme& colours = theme();
        const auto state = static_cast<RunState>(index.data(RunListModel::StateRole).toInt());
        const int column = index.column();
        const QString text = index.data().toString();
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, colours.selection);
        QRectF area = option.rect.adjusted(4, 0, -4, 0);
        QFont font = option.font;
        font.setPixelSize(column == RunListModel::Name || column == RunListModel::Best ? 13 : 12);
        painter->setFont(font);
        painter->setPen(Qt::NoPen);
        QColor ink = column == RunListModel::Name || column == RunListModel::Best ? colours.text
                                                                                  : colours.muted;
        Qt::Alignment alignment = Qt::AlignLeft;
        const double middle = area.center().y();
        if (column == RunListModel::State) {
            QColor fill = ink = colours.ofState(state);
            fill.setAlpha(32);
            painter->setBrush(fill);
            painter->drawRoundedRect(QRectF(area.left(), middle - 10, area.width(), 20), 10, 10);
            alignment = Qt::AlignHCenter;
        } else if (column == RunListModel::Name) {
            painter->setBrush(
                colours.ofRun(index.data(RunListModel::IdRole).toString().toStdString()));
            painter->drawEllipse(QPointF(area.left() + 4, middle), 4, 4);
            area.adjust(13, 0, 0, 0);
        } else if (column == RunListModel::Advance) {
            QRectF bar(area.left(), middle + 7, area.width(), 4);
            painter->setBrush(colours.border);
            painter->drawRoundedRect(bar, 2, 2);
            bar.setWidth(bar.width() * index.data(RunListModel::ShareDoneRole).toDouble());
            painter->setBrush(colours.ofState(state));
            painter->drawRoundedRect(bar, 2, 2);
            area.translate(0, -4);
        }
        painter->setPen(ink);
        painter->drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                          painter->fontMetrics().elidedText(text, Qt::ElideRight,
                                                            static_cast<int>(area.width())));
        painter->restore();
    }
};

} // namespace

RunTable::RunTable()
{
    m_shown->setSourceModel(m_runs);
    m_shown->setSortRole(RunListModel::SortRole);
    m_shown->setFilterKeyColumn(-1);
    m_shown->setFilterCaseSensitivity(Qt::CaseInsensitive);
    styleTable(this, tr("Runs"), "runs");
    setModel(m_shown);
    setItemDelegate(new RunDelegate(this));
    setSortingEnabled(true);
    sortByColumn(RunListModel::Age, Qt::AscendingOrder);
    verticalHeader()->setDefaultSectionSize(38);
    const std::array widths{74, 0, 90, 100, 46, 50};
    for (int column = 0; column < RunListModel::ColumnCount; ++column)
        setColumnWidth(column, widths[column]);
    horizontalHeader()->setSectionResizeMode(RunListModel::Name, QHeaderView::Stretch);
}

const RunSummary* RunTable::selectedRun() const
{
    const QModelIndexList rows = selectionModel()->selectedRows();
    return rows.isEmpty() ? nullptr : &m_runs->runs()[m_shown->mapToSource(rows.front()).row()];
}

bool RunTable::selectRun(const std::string& id)
{
    const QModelIndexList found = m_shown->match(m_shown->index(0, 0), RunListModel::IdRole,
                                                 fromStd(id), 1, Qt::MatchExactly);
    if (!found.isEmpty())
        selectRow(found.front().row());
    return !found.isEmpty();
}

} // namespace lathe
