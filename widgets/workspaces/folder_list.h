#pragma once

#include "widgets/common/background.h"
#include "workspace/api/workspace.h"

#include <QTreeWidget>

namespace lathe {

/// What a folder on a workspace's machine holds, the folders first. A long one is fetched a page at
/// a time, as the list is scrolled.
class FolderList : public QTreeWidget {
    Q_OBJECT

public:
    FolderList();

    /// Shows the first page of a folder, as `machine` has listed it.
    void showListing(std::shared_ptr<Workspace> machine, const Listing& listing);
    void showNothing();
    void setShowsHidden(bool shows);
    /// Files that cannot be selected are still listed, greyed out.
    void setFilesSelectable(bool selectable) { m_areFilesSelectable = selectable; }

    /// Absolute, or "" while nothing is shown.
    const Path& folder() const { return m_folder; }
    std::vector<FileEntry> selectedEntries() const;

    static constexpr std::uint64_t entriesPerPage = 1000;

signals:
    void failed(const lathe::Failure& failure);

private:
    void addPage(const Page<FileEntry>& page);
    void addItem(std::size_t entry);
    void fetchMoreIfAtEnd();

    std::shared_ptr<Workspace> m_machine;
    Path m_folder;
    std::vector<FileEntry> m_entries; ///< in the order in which they were fetched
    std::uint64_t m_total = 0;
    int m_folderItems = 0;
    bool m_showsHidden = false;
    bool m_areFilesSelectable = true;
    QIcon m_folderIcon;
    QIcon m_fileIcon;
    Background m_fetching;
};

} // namespace lathe
