#include "widgets/workspaces/folder_list.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QScrollBar>

namespace lathe {

FolderList::FolderList() : m_folderIcon(iconNamed("folder")), m_fileIcon(iconNamed("file"))
{
    setObjectName("folderList");
    setAccessibleName(tr("Files and folders"));
    setHeaderLabels({tr("Name"), tr("Size"), tr("Modified")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideMiddle);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(1, 90);
    header()->resizeSection(2, 140);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &FolderList::fetchMoreIfAtEnd);
    connect(&m_fetching, &Background::failed, this, &FolderList::failed);
}

void FolderList::showNothing()
{
    m_fetching.cancel();
    m_folder.clear();
    m_total = 0;
    m_folderItems = 0;
    clear();
    m_entries.clear();
}

void FolderList::showListing(std::shared_ptr<Workspace> machine, const Listing& listing)
{
    showNothing();
    m_machine = std::move(machine);
    m_folder = listing.path.has_filename() ? listing.path : listing.path.parent_path();
    addPage(listing.children);
}

void FolderList::setShowsHidden(bool shows)
{
    m_showsHidden = shows;
    m_folderItems = 0;
    clear();
    for (std::size_t entry = 0; entry < m_entries.size(); ++entry)
        addItem(entry);
    fetchMoreIfAtEnd();
}

void FolderList::addPage(const Page<FileEntry>& page)
{
    m_total = page.items.empty() ? m_entries.size() : page.total;
    for (const FileEntry& entry : page.items) {
        m_entries.push_back(entry);
        addItem(m_entries.size() - 1);
    }
    doItemsLayout(); // brings the scroll bar's range up to date
    fetchMoreIfAtEnd();
}

void FolderList::addItem(std::size_t entry)
{
    const FileEntry& file = m_entries[entry];
    if (!isPlainFileName(file.name) || (file.name.starts_with('.') && !m_showsHidden))
        return;
    auto* item = new QTreeWidgetItem({fromStd(file.name),
                                      file.isFile ? fromStd(formatBytes(file.bytes)) : QString(),
                                      fromStd(formatTime(file.modified)).left(16)});
    item->setIcon(0, file.isFolder ? m_folderIcon : m_fileIcon);
    item->setData(0, Qt::UserRole, static_cast<qulonglong>(entry));
    for (const int column : {1, 2})
        item->setForeground(column, theme().muted);
    if (!file.isFolder && !m_areFilesSelectable) {
        item->setFlags(Qt::NoItemFlags);
        item->setForeground(0, theme().muted);
    }
    insertTopLevelItem(file.isFolder ? m_folderItems++ : topLevelItemCount(), item);
}

void FolderList::fetchMoreIfAtEnd()
{
    const QScrollBar* bar = verticalScrollBar();
    if (m_fetching.isBusy() || m_entries.size() >= m_total || bar->value() < bar->maximum() - 20)
        return;
    m_fetching.run(
        [machine = m_machine, folder = m_folder, first = m_entries.size()](const Progress&) {
            return machine->browse(folder, {first, entriesPerPage}).children;
        },
        [this](const Page<FileEntry>& page) { addPage(page); });
}

std::vector<FileEntry> FolderList::selectedEntries() const
{
    std::vector<FileEntry> entries;
    for (const QTreeWidgetItem* item : selectedItems())
        entries.push_back(m_entries.at(item->data(0, Qt::UserRole).toULongLong()));
    return entries;
}

} // namespace lathe
