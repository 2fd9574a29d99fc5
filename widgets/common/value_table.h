#pragma once

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>
#include <QTableView>

#include <optional>
#include <vector>

namespace lathe {

/// What a cell of a ValueTable shows.
struct Cell {
    enum class Tone { Plain, Muted, Good, Warning, Bad };

    Cell(QString shown = {}, Tone shade = Tone::Plain) : text(std::move(shown)), tone(shade) {}
    Cell(const std::string& shown, Tone shade = Tone::Plain)
        : Cell(QString::fromStdString(shown), shade)
    {
    }
    Cell(QString shown, double value, Tone shade = Tone::Plain)
        : text(std::move(shown)), number(value), tone(shade)
    {
    }

    /// A cell for a number, shown with four significant digits.
    static Cell of(double value, Tone tone = Tone::Plain);

    QString text;
    std::optional<double> number; ///< the sort key; without one, the text is
    Tone tone = Tone::Plain;
    QColor swatch; ///< a dot before the text
};

using CellRows = std::vector<std::vector<Cell>>;

QColor colourOf(Cell::Tone tone);

/// The model behind a ValueTable: column titles and rows of cells.
class CellModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Replaces the contents. The selection stays if the titles and the row count are unchanged.
    void setRows(QStringList titles, CellRows rows);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList m_titles;
    CellRows m_rows;
};

/// A table of plain values that sorts and filters.
class ValueTable : public QTableView {
    Q_OBJECT

public:
    /// The columns in `stretching` share the width that the others leave.
    ValueTable(const QString& accessibleName, const char* objectName, std::vector<int> stretching);

    void setRows(QStringList titles, CellRows rows);
    void setFilter(const QString& text) { m_shown->setFilterFixedString(text); }
    /// The selected row's index in the rows given to setRows(), whatever the sort and filter.
    std::optional<std::size_t> selectedRow() const;

signals:
    void rowSelected();

private:
    CellModel* m_cells = new CellModel(this);
    QSortFilterProxyModel* m_shown = new QSortFilterProxyModel(this);
    std::vector<int> m_stretching;
};

} // namespace lathe
