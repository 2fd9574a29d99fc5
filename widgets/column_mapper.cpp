#include "widgets/column_mapper.h"

#include "tables/cells.h"

#include <QHeaderView>

namespace lathe {

ColumnMapper::ColumnMapper()
    : m_view(new ContentOrHint(makeFrame(makeColumn({m_layoutText, m_table}, 6))))
{
    styleTable(m_table, tr("The first rows of the data"), "preview");
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->verticalHeader()->setDefaultSectionSize(26);
    m_table->horizontalHeader()->setStretchLastSection(true);
    setLayout(makeColumn({m_view}));
    layout()->setContentsMargins(0, 8, 0, 0);
}

void ColumnMapper::showHint(const QString& title, const QString& advice)
{
    m_view->showHint(title, advice);
}

void ColumnMapper::showPreview(const TablePreview& preview)
{
    m_view->showContent();
    m_layoutText->setText(tr("Read as %1.").arg(fromStd(preview.layout.describe())));
    if (preview.layout.columns == m_preview.layout.columns && preview.rows == m_preview.rows)
        return;
    m_preview = preview;
    m_choices.clear();
    m_table->setRowCount(0);
    m_table->setRowCount(static_cast<int>(preview.rows.size()) + 1);
    m_table->setColumnCount(static_cast<int>(preview.layout.columns.size()));
    m_table->setRowHeight(0, 32);
    for (int column = 0; column < m_table->columnCount(); ++column) {
        const QString name = fromStd(preview.layout.columns[column]);
        m_table->setHorizontalHeaderItem(column, new QTableWidgetItem(name));
        for (int row = 0; row < std::ssize(preview.rows); ++row) {
            auto* item = new QTableWidgetItem(fromStd(preview.rows[row].at(column)).left(1000));
            item->setToolTip(plainTooltip(item->text()));
            m_table->setItem(row + 1, column, item);
        }
        auto* choice = m_choices.emplace_back(new QComboBox);
        choice->setAccessibleName(tr("What the column %1 is for").arg(name));
        choice->setObjectName(QString("column%1").arg(column));
        connect(choice, &QComboBox::activated, this, [this, choice] { takeChoice(choice); });
        m_table->setCellWidget(0, column, choice);
        m_table->resizeColumnToContents(column);
        const int widest = std::max(100, 600 / m_table->columnCount());
        m_table->setColumnWidth(column, std::clamp(m_table->columnWidth(column), 76, widest));
    }
}

bool ColumnMapper::refersTo(const Json& reference, int column) const
{
    if (reference.is_array())
        return std::ranges::any_of(reference,
                                   [&](const Json& item) { return refersTo(item, column); });
    if (reference.is_string())
        return columnKey(reference.get<std::string>()) ==
               columnKey(m_preview.layout.columns[column]);
    return reference == column || reference == column - m_table->columnCount();
}

void ColumnMapper::showRoles(const Job& job)
{
    m_shown = job;
    const bool ids = job.givenValues().contains("data.left_table");
    const std::vector<std::pair<QString, std::string>> roles{
        {ids ? tr("Left id") : tr("Left"), ids ? "data.left_id" : "data.left"},
        {ids ? tr("Right id") : tr("Right"), ids ? "data.right_id" : "data.right"},
        {tr("Label"), "data.label"}};
    for (int column = 0; column < std::ssize(m_choices); ++column) {
        QComboBox* choice = m_choices[column];
        choice->clear();
        choice->addItem(tr("Unused"));
        for (const auto& [title, key] : roles) {
            choice->addItem(title, fromStd(key));
            if (refersTo(job.value(key), column))
                choice->setCurrentIndex(choice->count() - 1);
        }
    }
}

void ColumnMapper::applyTo(Job& job) const
{
    const std::vector<std::string>& names = m_preview.layout.columns;
    for (int role = 1; !m_choices.empty() && role < m_choices[0]->count(); ++role) {
        const std::string key = m_choices[0]->itemData(role).toString().toStdString();
        // The sides pair up in their order, so columns that keep their role keep their place.
        const Json before = m_shown.value(key);
        std::multimap<std::ptrdiff_t, Json> ordered;
        for (int column = 0; column < std::ssize(m_choices); ++column) {
            const bool named = m_preview.layout.header && !names[column].empty() &&
                               std::ranges::count(names, names[column]) == 1;
            const auto place = std::find_if(before.begin(), before.end(),
                                            [&](const Json& old) { return refersTo(old, column); });
            if (m_choices[column]->currentIndex() == role)
                ordered.emplace(std::distance(before.begin(), place),
                                named ? Json(names[column]) : Json(column));
        }
        Json references = Json::array();
        for (const auto& [place, reference] : ordered)
            references.push_back(reference);
        const bool several = job.type().option(key).kind == OptionInfo::Kind::Columns;
        job.set(key, several || references.empty() ? references : references.front(), {});
    }
}

void ColumnMapper::takeChoice(const QComboBox* chosen)
{
    const QString key = chosen->currentData().toString();
    if (key != "data.left" && key != "data.right") { // only one column can have the other roles
        for (QComboBox* other : m_choices) {
            if (other != chosen && other->currentData() == key)
                other->setCurrentIndex(0);
        }
    }
    emit edited();
}

} // namespace lathe
