#include "logs/log_folders.h"

#include "base/name_words.h"
#include "logs/event_format.h"

namespace lathe {
namespace {

constexpr int deepestLogFolder = 5;

} // namespace

std::set<Path> foldersWithEvents(const Path& root)
{
    namespace fs = std::filesystem;
    std::set<Path> folders;
    std::error_code changed;
    for (fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                                changed);
         !changed && entry != end(entry); entry.increment(changed)) {
        if (entry.depth() >= deepestLogFolder ||
            (entry.depth() == 0 &&
             isListed(entry->path().filename().native(), ".found-logs .work")))
            entry.disable_recursion_pending();
        if (isEventFileName(entry->path().filename().native()))
            folders.insert(entry->path().parent_path());
    }
    return folders;
}

} // namespace lathe
