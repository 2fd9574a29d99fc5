#include "widgets/runs/run_table.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QSettings>
#include <QStyledItemDelegate>
#include <QTimer>

namespace lathe {
namespace {

void paintSecondLine(QPainter* painter, const QRectF& area, const QString& text,
                     Qt::TextElideMode elision)
{
    const QFont usual = painter->font();
    painter->setFont(smallFont(usual));
    painter->setPen(theme().muted);
    painter->drawText(
        area, Qt::AlignVCenter | Qt::TextSingleLine,
        painter->fontMetrics().elidedText(text, elision, static_cast<int>(area.width())));
    painter->setFont(usual);
}

/// The index of the space before the key=value settings that end a sweep run's name, or -1.
qsizetype startOfSettings(const QString& name)
{
    return name.contains('=') ? name.lastIndexOf(' ', name.indexOf('=')) : -1;
}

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
        QString text = index.data().toString();
        Qt::TextElideMode elision = Qt::ElideRight;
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
                colours.seriesColour(index.data(RunListModel::ColourRole).toLongLong()));
            painter->drawEllipse(QPointF(area.left() + 4, middle), 4, 4);
            area.adjust(13, 0, 0, 0);
            const QString tags = index.data(RunListModel::TagsRole).toString();
            const qsizetype settings = startOfSettings(text);
            elision = settings > 0 ? Qt::ElideLeft : Qt::ElideMiddle;
            if (!tags.isEmpty()) {
                paintSecondLine(painter, area.translated(0, 9), tags, Qt::ElideRight);
                area.translate(0, -7);
            } else if (settings > 0 &&
                       painter->fontMetrics().horizontalAdvance(text) > area.width()) {
                paintSecondLine(painter, area.translated(0, 9), text.sliced(settings + 1), elision);
                area.translate(0, -7);
                text.truncate(settings);
            }
        } else if (column == RunListModel::Advance && state != RunState::Imported) {
            QRectF bar(area.left(), middle + 7, area.width(), 4);
            painter->setBrush(colours.border);
            painter->drawRoundedRect(bar, 2, 2);
            bar.setWidth(bar.width() * index.data(RunListModel::FractionDoneRole).toDouble());
            painter->setBrush(colours.ofState(state));
            painter->drawRoundedRect(bar, 2, 2);
            area.translate(0, -4);
        }
        painter->setPen(ink);
        painter->drawText(
            area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
            painter->fontMetrics().elidedText(text, elision, static_cast<int>(area.width())));
        painter->restore();
    }
};

} // namespace

RunTable::RunTable(RunListModel* runs) : m_runs(runs), m_shown(new FilteredRuns(runs, this))
{
    styleTable(this, tr("Runs"), "runs");
    setSelectionMode(ExtendedSelection);
    setModel(m_shown);
    setItemDelegate(new RunDelegate(this));
    setSortingEnabled(true);
    sortByColumn(RunListModel::Age, Qt::AscendingOrder);
    verticalHeader()->setDefaultSectionSize(38);
    const QSettings settings;
    setColumns(settings.value("runs/fields", RunListModel::builtInColumns()).toStringList());
    horizontalHeader()->restoreState(settings.value("runs/columns").toByteArray());
    // Repaint periodically: the Age column changes even when no run does.
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));
    clock->start(20'000);
}

RunTable::~RunTable()
{
    QSettings settings;
    settings.setValue("runs/fields", m_columns);
    settings.setValue("runs/columns", horizontalHeader()->saveState());
}

void RunTable::setColumns(const QStringList& fields)
{
    const QStringList builtIn = RunListModel::builtInColumns();
    m_columns = fields.contains("name") ? fields : QStringList{"name"} + fields;
    QStringList added = fields;
    added.removeIf([&](const QString& field) { return builtIn.contains(field); });
    m_runs->setFields(added);
    const std::array widths{74, 170, 90, 100, 46, 50};
    for (int column = 0; column < m_runs->columnCount(); ++column) {
        const bool isBuiltIn = column < RunListModel::ColumnCount;
        setColumnHidden(column, isBuiltIn && !m_columns.contains(builtIn[column]));
        setColumnWidth(column, isBuiltIn
                                   ? widths.at(column)
                                   : std::max(70, fontMetrics().horizontalAdvance(
                                                      added[column - RunListModel::ColumnCount]) +
                                                      16));
    }
    // With more columns than fit, a stretching name would shrink to nothing.
    horizontalHeader()->setSectionResizeMode(
        RunListModel::Name, added.isEmpty() ? QHeaderView::Stretch : QHeaderView::Interactive);
    setColumnWidth(RunListModel::Name, widths[RunListModel::Name]);
}

std::vector<int> RunTable::selectedRowNumbers() const
{
    std::vector<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(row);
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

std::vector<RunSummary> RunTable::selectedRuns() const
{
    const std::vector<int> rows = selectedRowNumbers();
    std::vector<RunSummary> runs(rows.size());
    std::ranges::transform(rows, runs.begin(), [&](int row) { return m_shown->runAt(row); });
    return runs;
}

void RunTable::selectRun(const std::string& id)
{
    if (const RunSummary* run = m_runs->find(id))
        selectionModel()->setCurrentIndex(
            m_shown->mapFromSource(
                m_runs->index(static_cast<int>(run - m_runs->runs().data()), RunListModel::Name)),
            QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

} // namespace lathe
