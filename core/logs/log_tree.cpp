#include "logs/log_tree.h"
#include "logs/event_format.h"
#include <set>

namespace lathe {
namespace {

constexpr int deepestLogFolder = 5;

std::set<Path> foldersWithEvents(const Path& root)
{
    namespace fs = std::filesystem;
    std::set<Path> folders;
    std::error_code changed;
    for (fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                                changed);
         !changed && entry != end(entry); entry.increment(changed)) {
        if (entry.depth() >= deepestLogFolder)
            entry.disable_recursion_pending();
        if (isEventFileName(entry->path().filename().native()))
            folders.insert(entry->path().parent_path());
    }
    return folders;
}

} // namespace

bool LogTree::update(const Progress& progress)
{
    for (const Path& folder :
         m_reach == Reach::Below ? foldersWithEvents(m_source.folder) : std::set{m_source.folder})
        m_followers.try_emplace(folder, LogSource{folder, m_source.format});
    bool changed = false;
    for (auto& [folder, follower] : m_followers)
        changed = follower.update(progress) || changed;
    return changed;
}

MetricHistory LogTree::history() const
{
    if (m_followers.size() == 1)
        return m_followers.begin()->second.history();
    std::map<std::string, int> folders;
    for (const auto& [folder, follower] : m_followers) {
        for (const auto& [metric, series] : follower.history().series())
            ++folders[metric];
    }
    MetricHistory all;
    for (const auto& [folder, follower] : m_followers) {
        const std::string prefix = folder == m_source.folder
                                       ? ""
                                       : folder.lexically_relative(m_source.folder).string() + "/";
        all.include(follower.history(), [&](const std::string& metric) {
            return folders[metric] > 1 ? prefix + metric : metric;
        });
    }
    return all;
}

} // namespace lathe
