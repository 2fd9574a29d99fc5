#include "widgets/new_run/column_mapper.h"

#include "data/tables/cells/cells.h"

#include <QHeaderView>

namespace lathe {
namespace {

constexpr int maxShownColumns = 120;

bool namesColumn(const Json& reference, const std::vector<std::string>& names, int column)
{
    if (reference.is_array())
        return std::ranges::any_of(
            reference, [&](const Json& item) { return namesColumn(item, names, column); });
    if (reference.is_string() &&
        std::ranges::count(names, reference.get_ref<const std::string&>()) > 0)
        return reference == names[column];
    if (reference.is_string())
        return looseKey(reference.get<std::string>()) == looseKey(names[column]);
    return reference == column || reference == column - std::ssize(names);
}

/// Shows a column of a preview at `place` in the table, from `firstRow` down.
void showCells(QTableWidget* table, int place, int firstRow, const TablePreview& preview,
               int column)
{
    const QString name = fromStd(preview.layout.columns[column]);
    table->setHorizontalHeaderItem(place, new QTableWidgetItem(name));
    table->horizontalHeaderItem(place)->setToolTip(plainTooltip(name));
    for (int row = 0; row < std::ssize(preview.rows); ++row) {
        auto* item = new QTableWidgetItem(fromStd(preview.rows[row].at(column)).left(1000));
        item->setToolTip(plainTooltip(item->text()));
        table->setItem(firstRow + row, place, item);
    }
    table->resizeColumnToContents(place);
    const int widest = std::max(120, 600 / table->columnCount());
    table->setColumnWidth(place, std::clamp(table->columnWidth(place), 92, widest));
}

} // namespace

ColumnMapper::ColumnMapper()
    : m_view(new ContentOrHint(
          makeFrame(makeColumn({m_layoutText, m_table, m_secondLayoutText, m_secondTable}, 6))))
{
    styleTable(m_table, tr("Data preview"), "preview");
    styleTable(m_secondTable, tr("Preview of the second table"), "secondPreview");
    for (QTableWidget* table : {m_table, m_secondTable}) {
        table->setSelectionMode(QAbstractItemView::NoSelection);
        table->horizontalHeader()->setStretchLastSection(true);
    }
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
    const TableLayout& layout = preview.table.layout;
    const auto width = static_cast<int>(layout.columns.size());
    m_view->showContent();
    m_layoutText->setText(
        tr("Read as %1.").arg(translated(layout.describe())) +
        (width > maxShownColumns
             ? tr(" %L1 of %L2 columns are shown.").arg(maxShownColumns).arg(width)
             : QString()));
    m_roles = preview.roles;
    m_secondKey = preview.secondKey;
    showSecondTable(preview.secondTable);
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

void ColumnMapper::showSecondTable(const TablePreview& table)
{
    m_secondNames = table.layout.columns;
    m_secondLayoutText->setVisible(!m_secondKey.empty());
    m_secondTable->setVisible(!m_secondKey.empty());
    m_secondLayoutText->setText(
        tr("The second table, read as %1.").arg(translated(table.layout.describe())));
    m_secondTable->setRowCount(static_cast<int>(table.rows.size()));
    m_secondTable->setColumnCount(
        std::min(static_cast<int>(m_secondNames.size()), maxShownColumns));
    for (int column = 0; column < m_secondTable->columnCount(); ++column)
        showCells(m_secondTable, column, 0, table, column);
}

void ColumnMapper::addColumn(int column)
{
    const auto place = static_cast<int>(m_columns.size());
    m_columns.push_back(column);
    auto* choice = m_choices.emplace_back(new QComboBox);
    choice->setAccessibleName(
        tr("Role of column %1").arg(fromStd(m_preview.layout.columns[column])));
    choice->setObjectName(QString("column%1").arg(column));
    connect(choice, &QComboBox::activated, this, [this, choice] { takeChoice(choice); });
    m_table->setCellWidget(0, place, choice);
    showCells(m_table, place, 1, m_preview, column);
}

bool ColumnMapper::refersTo(const Json& reference, int column) const
{
    return namesColumn(reference, m_preview.layout.columns, column);
}

bool ColumnMapper::hasRole(const Job& job, int column, const DataForm::Role& role) const
{
    if (!job.givenValues().contains(role.key))
        return role.key == "data.select" && !refersTo(job.value("data.ignore"), column);
    const Json own = job.value(role.key);
    if (role.partner.is_null())
        return refersTo(own, column);
    const Json partners = job.givenValues().value(m_secondKey, own);
    for (std::size_t place = 0; place < std::min(own.size(), partners.size()); ++place) {
        for (int second = 0; refersTo(own[place], column) && second < std::ssize(m_secondNames);
             ++second) {
            if (namesColumn(role.partner, m_secondNames, second) &&
                namesColumn(partners[place], m_secondNames, second))
                return true;
        }
    }
    return false;
}

Json ColumnMapper::referenceTo(int column) const
{
    const std::vector<std::string>& names = m_preview.layout.columns;
    const bool named = m_preview.layout.header && !names[column].empty() &&
                       std::ranges::count(names, names[column]) == 1;
    return named ? Json(names[column]) : Json(column);
}

void ColumnMapper::showRoles(const Job& job)
{
    m_shown = job;
    for (std::size_t place = 0; place < m_choices.size(); ++place) {
        QComboBox* choice = m_choices[place];
        choice->clear();
        for (const DataForm::Role& role : m_roles) {
            choice->addItem(translated(role.title), fromStd(role.key));
            if (hasRole(job, m_columns[place], role))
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
    for (const int column : chosen)
        references.push_back(referenceTo(column));
    return references;
}

bool ColumnMapper::takesSeveral(const std::string& key) const
{
    return key.empty() || m_shown.type().option(key).takesList();
}

void ColumnMapper::applyPartnersTo(Job& job) const
{
    Json own = Json::array();
    Json partners = Json::array();
    for (std::size_t place = 0; place < m_choices.size(); ++place) {
        const int role = m_choices[place]->currentIndex();
        if (role >= 0 && role < std::ssize(m_roles) && !m_roles[role].partner.is_null()) {
            own.push_back(referenceTo(m_columns[place]));
            partners.push_back(m_roles[role].partner);
        }
    }
    job.set(m_roles.back().key, own, {});
    job.set(m_secondKey, partners, {});
}

void ColumnMapper::applyTo(Job& job) const
{
    if (!m_roles.empty() && !m_roles.back().partner.is_null())
        applyPartnersTo(job);
    for (int role = 0; role < std::ssize(m_roles); ++role) {
        const std::string& key = m_roles[role].key;
        // Until a data check has filled in data.select, every column that is not ignored is an
        // input.
        if (key.empty() || !m_roles[role].partner.is_null() ||
            (key == "data.select" && !m_shown.givenValues().contains(key)))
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
