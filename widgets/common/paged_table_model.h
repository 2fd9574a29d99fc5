#pragma once

#include "base/wire/page.h"
#include "widgets/common/background.h"

#include <QAbstractTableModel>
#include <map>

namespace lathe {

/// A table model whose rows stay in the workspace. It fetches them a page at a time, in the
/// background, as the view scrolls; a row that has not arrived is blank.
class PagedTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// The text of each column. A row may hold more cells than there are columns, for cell().
    using Row = QStringList;
    /// Fetches one page. It runs on another thread, so it must capture values only.
    using Fetch = std::function<Page<Row>(const PageRequest&, const Progress&)>;

    PagedTableModel(QStringList titles, QObject* parent);

    /// Switches to another source of rows. The old rows stay until its first page has arrived.
    void show(const Fetch& fetch);
    void clear();
    void setTitles(QStringList titles);
    /// A cell's text. If its page has not arrived, requests that page and returns "".
    QString cell(int row, int column) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void failed(const lathe::Failure& failure);

private:
    void fetchWantedPage() const;
    void takePage(int number, const Page<Row>& page);

    QStringList m_titles;
    Fetch m_fetch;
    int m_rowCount = 0;
    std::map<int, std::vector<Row>> m_pages; ///< by page number
    mutable std::vector<int> m_wanted;       ///< pages still to fetch, the newest request last
    mutable Background m_fetching;
};

/// Converts a page of items to table rows, for a PagedTableModel::Fetch.
template <typename Item, typename ToRow>
Page<PagedTableModel::Row> rowsOf(const Page<Item>& page, ToRow toRow)
{
    return {pageOf(page.items, {}, toRow).items, page.total};
}

} // namespace lathe
