#include "widgets/common/paged_table_model.h"
#include "widgets/common/controls.h"

namespace lathe {
namespace {

constexpr int rowsPerPage = 500;

} // namespace

PagedTableModel::PagedTableModel(QStringList titles, QObject* parent)
    : QAbstractTableModel(parent), m_titles(std::move(titles))
{
    connect(&m_fetching, &Background::failed, this, [this](const Failure& failure) {
        clear();
        emit failed(failure);
    });
}

void PagedTableModel::show(const Fetch& fetch)
{
    m_fetching.run(
        [fetch](const Progress& progress) {
            return fetch({0, rowsPerPage}, progress);
        },
        [this, fetch](const Page<Row>& page) {
            beginResetModel();
            m_fetch = fetch;
            m_rowCount = static_cast<int>(std::min<std::uint64_t>(page.total, INT_MAX));
            m_pages = {{0, page.items}};
            m_wanted.clear();
            endResetModel();
        });
}

void PagedTableModel::clear()
{
    m_fetching.cancel();
    beginResetModel();
    m_rowCount = 0;
    m_pages.clear();
    m_wanted.clear();
    endResetModel();
}

void PagedTableModel::setTitles(QStringList titles)
{
    beginResetModel();
    m_titles = std::move(titles);
    endResetModel();
}

QString PagedTableModel::cell(int row, int column) const
{
    const int number = row / rowsPerPage;
    if (const auto page = m_pages.find(number); page != m_pages.end())
        return row % rowsPerPage < std::ssize(page->second)
                   ? page->second[row % rowsPerPage].value(column)
                   : QString();
    std::erase(m_wanted, number);
    m_wanted.push_back(number);
    // Pages that were only scrolled past are not worth their round trips.
    if (m_wanted.size() > 4)
        m_wanted.erase(m_wanted.begin());
    fetchWantedPage();
    return {};
}

void PagedTableModel::fetchWantedPage() const
{
    if (m_fetching.isBusy() || m_wanted.empty())
        return;
    const int number = m_wanted.back();
    m_fetching.run(
        [fetch = m_fetch, number](const Progress& progress) {
            return fetch({static_cast<std::uint64_t>(number) * rowsPerPage, rowsPerPage}, progress);
        },
        [model = const_cast<PagedTableModel*>(this), number](const Page<Row>& page) {
            model->takePage(number, page);
        });
}

void PagedTableModel::takePage(int number, const Page<Row>& page)
{
    m_pages[number] = page.items;
    std::erase(m_wanted, number);
    const int first = number * rowsPerPage;
    emit dataChanged(index(first, 0), index(first + std::min(rowsPerPage, m_rowCount - first) - 1,
                                            columnCount() - 1));
    fetchWantedPage();
}

int PagedTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_rowCount;
}

int PagedTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_titles.size());
}

QVariant PagedTableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const QString text = cell(index.row(), index.column());
    return role == Qt::DisplayRole ? text : plainTooltip(text);
}

QVariant PagedTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_titles.value(section)
                                                                    : QVariant();
}

} // namespace lathe
