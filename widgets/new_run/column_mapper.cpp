#include "widgets/new_run/column_mapper.h"

#include "data/tables/cells/cells.h"

#include <QHeaderView>

namespace lathe {

ColumnMapper::ColumnMapper()
    : m_view(new ContentOrHint(makeFrame(makeColumn({m_layoutText, m_table}, 6))))
{
    styleTable(m_table, tr("Data preview"), "preview");
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->horizontalHeader()->setStretchLastSection(true);
    setLayout(makeTabColumn({m_view}));
}

void ColumnMapper::showHint(const QString& title, const QString& advice)
{
    m_view->showHint(title, advice);
    // The roles belong to the job that was shown, and the next one may not have their options.
    m_roles.clear();
    m_preview = {};
    m_choices.clear();
    m_columns.clear();
    m_table->setRowCount(0);
}

void ColumnMapper::showPreview(const DataPreview& preview)
{
    constexpr int maxShownColumns = 120;
    const TableLayout& layout = preview.table.layout;
    const auto width = static_cast<int>(layout.columns.size());
    m_view->showContent();
    m_layoutText->setText(
        tr("Read as %1.").arg(translated(layout.describe())) +
        (width > maxShownColumns
             ? tr(" %L1 of %L2 columns are shown.").arg(maxShownColumns).arg(width)
             : QString()));
    m_roles = preview.roles;
    const bool same =
        layout.columns == m_preview.layout.columns && preview.table.rows == m_preview.rows;
    m_preview = preview.table;
    if (same)
        return;
    m_choices.clear();
    m_columns.clear();
    m_table->setRowCount(0);
    m_table->setRowCount(static_cast<int>(m_preview.rows.size()) + 1);
    m_table->setColumnCount(std::min(width, maxShownColumns));
    m_table->setRowHeight(0, 32);
    for (int place = 0; place < m_table->columnCount(); ++place)
        addColumn(place < maxShownColumns - 5 ? place : width - m_table->columnCount() + place);
}

void ColumnMapper::addColumn(int column)
{
    const auto place = static_cast<int>(m_columns.size());
    m_columns.push_back(column);
    const QString name = fromStd(m_preview.layout.columns[column]);
    m_table->setHorizontalHeaderItem(place, new QTableWidgetItem(name));
    m_table->horizontalHeaderItem(place)->setToolTip(plainTooltip(name));
    for (int row = 0; row < std::ssize(m_preview.rows); ++row) {
        auto* item = new QTableWidgetItem(fromStd(m_preview.rows[row].at(column)).left(1000));
        item->setToolTip(plainTooltip(item->text()));
        m_table->setItem(row + 1, place, item);
    }
    auto* choice = m_choices.emplace_back(new QComboBox);
    choice->setAccessibleName(tr("Role of column %1").arg(name));
    choice->setObjectName(QString("column%1").arg(column));
    connect(choice, &QComboBox::activated, this, [this, choice] { takeChoice(choice); });
    m_table->setCellWidget(0, place, choice);
    m_table->resizeColumnToContents(place);
    const int widest = std::max(120, 600 / m_table->columnCount());
    m_table->setColumnWidth(place, std::clamp(m_table->columnWidth(place), 92, widest));
}

bool ColumnMapper::refersTo(const Json& reference, int column) const
{
    const std::vector<std::string>& names = m_preview.layout.columns;
    if (reference.is_array())
        return std::ranges::any_of(reference,
                                   [&](const Json& item) { return refersTo(item, column); });
    if (reference.is_string() &&
        std::ranges::count(names, reference.get_ref<const std::string&>()) > 0)
        return reference == names[column];
    if (reference.is_string())
        return looseKey(reference.get<std::string>()) == looseKey(names[column]);
    return reference == column || reference == column - std::ssize(names);
}

void ColumnMapper::showRoles(const Job& job)
{
    m_shown = job;
    for (std::size_t place = 0; place < m_choices.size(); ++place) {
        QComboBox* choice = m_choices[place];
        choice->clear();
        for (const auto& [title, key] : m_roles) {
            choice->addItem(translated(title), fromStd(key));
            const bool listed =
                job.givenValues().contains(key) && refersTo(job.value(key), m_columns[place]);
            const bool unlisted = key == "data.select" && !job.givenValues().contains(key) &&
                                  !refersTo(job.value("data.ignore"), m_columns[place]);
            if (listed || unlisted)
                choice->setCurrentIndex(choice->count() - 1);
        }
    }
}

Json ColumnMapper::referencesTo(int role) const
{
    // Left and right columns are paired by order, so columns that keep their role keep their order.
    const std::vector<std::string>& names = m_preview.layout.columns;
    std::vector<int> chosen;
    for (std::size_t place = 0; place < m_choices.size(); ++place) {
        if (m_choices[place]->currentIndex() == role)
            chosen.push_back(m_columns[place]);
    }
    Json references = Json::array();
    for (const Json& old : m_shown.value(m_roles[role].key)) {
        const auto isIt = [&](int column) { return refersTo(old, column); };
        const bool hidden =
            m_columns.size() < names.size() && std::ranges::none_of(m_columns, isIt);
        if (std::erase_if(chosen, isIt) > 0 || hidden)
            references.push_back(old);
    }
    for (const int column : chosen) {
        const bool named = m_preview.layout.header && !names[column].empty() &&
                           std::ranges::count(names, names[column]) == 1;
        references.push_back(named ? Json(names[column]) : Json(column));
    }
    return references;
}

bool ColumnMapper::takesSeveral(const std::string& key) const
{
    return key.empty() || m_shown.type().option(key).takesList();
}

void ColumnMapper::applyTo(Job& job) const
{
    for (int role = 0; role < std::ssize(m_roles); ++role) {
        const std::string& key = m_roles[role].key;
        // Until a data check has filled in data.select, every column that is not ignored is an
        // input.
        if (key.empty() || (key == "data.select" && !m_shown.givenValues().contains(key)))
            continue;
        const Json references = referencesTo(role);
        job.set(key, takesSeveral(key) || references.empty() ? references : references.back(), {});
    }
}

void ColumnMapper::takeChoice(const QComboBox* chosen)
{
    const QString key = chosen->currentData().toString();
    for (QComboBox* other : m_choices) {
        if (other != chosen && other->currentData() == key && !takesSeveral(key.toStdString()))
            other->setCurrentIndex(0);
    }
    emit edited();
}

} // namespace lathe
