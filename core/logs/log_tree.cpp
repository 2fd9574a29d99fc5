#include "logs/log_tree.h"

#include "logs/launch_start.h"
#include "logs/log_folders.h"

#include <compare>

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

/// What the Trainer's callbacks call a metric of its trainer_state.json.
std::string callbackNameOf(const std::string& metric)
{
    for (const std::string split : {"eval", "test"}) {
        if (metric.starts_with(split + "_"))
            return split + "/" + metric.substr(split.size() + 1);
    }
    return "train/" + metric;
}

/// The logs of one launch that have each name, be it a metric's or a media tag's.
template <typename Name, typename Points>
using LogsByName = std::map<Name, std::vector<std::pair<const FoundLog*, const Points*>>>;

/// Logs must be added in the order of their ranks. Only those of the best rank are kept.
template <typename Name, typename Points>
void addUnlessOutranked(LogsByName<Name, Points>& all, const Name& name, const FoundLog& log,
                        const Points& points)
{
    if (auto& logs = all[name]; logs.empty() || logs.front().first->rank == log.rank)
        logs.emplace_back(&log, &points);
}

/// Whether a series is the start of another or all of it, as in a copy of its file.
bool isCopyOf(const Series& copy, const Series& original)
{
    if (copy.steps.size() > original.steps.size())
        return false;
    for (std::size_t i = 0; i < copy.steps.size(); ++i) {
        if (copy.steps[i] != original.steps[i] ||
            std::is_neq(std::strong_order(copy.values[i], original.values[i])))
            return false;
    }
    return true;
}

/// Drops the metrics.csv and trainer_state.json files that the program has copied from another.
void dropCopies(std::vector<std::pair<const FoundLog*, const Series*>>& logs)
{
    for (std::size_t i = logs.size(); i-- > 0;) {
        const auto isOriginal = [&](const auto& other) {
            return other.first != logs[i].first && isCopyOf(*logs[i].second, *other.second);
        };
        const LogSource& source = logs[i].first->source;
        if (source.format != LogSource::Format::Events && !source.describesItself() &&
            std::ranges::any_of(logs, isOriginal))
            logs.erase(logs.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

/// What tells a log from the others with the same name: its path from the folder that has them all.
/// That folder often has the time of the launch in its name, which would differ from run to run.
template <typename Logs>
std::string prefixAmong(const Logs& logs, const FoundLog& log)
{
    auto own = log.origin.end();
    for (const auto& [other, points] : logs)
        own = std::mismatch(log.origin.begin(), own, other->origin.begin(), other->origin.end())
                  .first;
    std::string prefix;
    for (; own != log.origin.end(); ++own)
        prefix += own->string() + "/";
    return prefix;
}

} // namespace

bool LogTree::update(const Progress& progress)
{
    for (const Path& folder :
         m_launches ? foldersWithEvents(m_source.folder) : std::set{m_source.folder})
        m_followers.try_emplace(folder, m_launches ? LogSource{folder} : m_source, m_launches);
    bool changed = false;
    for (auto& [folder, follower] : m_followers)
        changed = follower.update(progress) || changed;
    return (m_launches && updateFound(progress)) || changed;
}

bool LogTree::updateFound(const Progress& progress)
{
    const std::vector<FoundLog> logs = FoundLogs(m_source.folder).list();
    bool changed = std::erase_if(m_found, [&](const auto& entry) {
                       return !std::binary_search(logs.begin(), logs.end(), entry.first);
                   }) > 0;
    for (const FoundLog& log : logs) {
        if (!m_found.contains(log))
            m_found.emplace(log, FollowedFind{followerOf(log, m_source.folder / ".found-logs")});
        FollowedFind& found = m_found.at(log);
        const Message before = std::exchange(found.problem, {});
        try {
            changed = found.follower.update(progress) || changed;
        } catch (const InputError& error) {
            found.problem = error.message();
        }
        changed = changed || found.problem != before;
    }
    return changed;
}

MetricHistory LogTree::history() const
{
    MetricHistory all = ownHistory();
    const MetricHistory own = m_found.empty() ? MetricHistory() : all;
    std::set<std::int64_t> launches;
    for (const auto& [log, found] : m_found) {
        launches.insert(log.launch);
        const MetricHistory& read = found.follower.history();
        all.damagedRecords += read.damagedRecords;
        if (all.warning.empty())
            all.warning = found.problem.empty() ? read.warning : found.problem;
    }
    for (const std::int64_t launch : launches) {
        const MetricHistory found = foundHistory(launch);
        for (const auto& [metric, series] : found.series()) {
            if (!own.series().contains(metric))
                all.append(metric, series);
        }
        for (const auto& [tag, items] : found.media()) {
            if (!own.media().contains(tag))
                all.appendMedia(tag, items);
        }
    }
    return all;
}

MetricHistory LogTree::foundHistory(std::int64_t launch) const
{
    LogsByName<std::string, Series> metrics;
    LogsByName<MediaTag, SharedList<MediaItem>> media;
    const auto isLoggedElsewhere = [&](const std::string& metric) {
        return metrics.contains(metric) || std::ranges::any_of(m_followers, [&](const auto& own) {
                   return own.second.history().series().contains(metric);
               });
    };
    for (const auto& [log, found] : m_found) {
        if (log.launch != launch)
            continue;
        for (const auto& [metric, series] : found.follower.history().series()) {
            if (log.source.format != LogSource::Format::TrainerState ||
                !isLoggedElsewhere(callbackNameOf(metric)))
                addUnlessOutranked(metrics, metric, log, series);
        }
        for (const auto& [tag, items] : found.follower.history().media())
            addUnlessOutranked(media, tag, log, items);
    }
    MetricHistory all;
    for (auto& [metric, logs] : metrics) {
        dropCopies(logs);
        for (const auto& [log, series] : logs)
            all.append(prefixAmong(logs, *log) + metric, *series);
    }
    for (const auto& [tag, logs] : media) {
        for (const auto& [log, items] : logs)
            all.appendMedia({prefixAmong(logs, *log) + tag.name, tag.kind}, *items);
    }
    return all;
}

MetricHistory LogTree::ownHistory() const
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
        for (const auto& [tag, items] : own.media())
            all.appendMedia(tag, items);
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
