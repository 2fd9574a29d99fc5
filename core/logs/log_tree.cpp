#include "logs/log_tree.h"

#include "logs/log_folders.h"

namespace lathe {
namespace {

/// One folder's series of a metric.
struct SeriesPart {
    std::string prefix;
    std::ptrdiff_t launch = 0;
    const Series* series = nullptr;
};

bool followOneAnother(const std::vector<SeriesPart>& parts)
{
    return std::ranges::adjacent_find(parts, [](const SeriesPart& one, const SeriesPart& next) {
               return next.launch == one.launch ||
                      next.series->steps.front() <= one.series->steps.front();
           }) == parts.end();
}

} // namespace

bool LogTree::update(const Progress& progress)
{
    for (const Path& folder :
         m_launches ? foldersWithEvents(m_source.folder) : std::set{m_source.folder})
        m_followers.try_emplace(folder, LogSource{folder, m_source.format}, m_launches);
    bool changed = false;
    for (auto& [folder, follower] : m_followers)
        changed = follower.update(progress) || changed;
    return changed;
}

MetricHistory LogTree::history() const
{
    if (m_followers.size() == 1)
        return m_followers.begin()->second.history();
    const std::vector<double> launches = m_launches ? m_launches() : std::vector<double>();
    MetricHistory all;
    std::map<std::string, std::vector<SeriesPart>> metrics;
    for (const auto& [folder, follower] : m_followers) {
        const MetricHistory& own = follower.history();
        const std::string prefix = folder == m_source.folder
                                       ? ""
                                       : folder.lexically_relative(m_source.folder).string() + "/";
        for (const auto& [metric, series] : own.series())
            metrics[metric].push_back(
                {prefix, std::ranges::upper_bound(launches, own.began()) - launches.begin(),
                 &series});
        all.damagedRecords += own.damagedRecords;
    }
    for (auto& [metric, parts] : metrics) {
        std::ranges::stable_sort(parts, {}, &SeriesPart::launch);
        const bool joins = followOneAnother(parts);
        for (const SeriesPart& part : parts)
            all.append(joins ? metric : part.prefix + metric, *part.series);
    }
    return all;
}

} // namespace lathe
