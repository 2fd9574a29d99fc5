#include "workspace/local/log_overview.h"

#include "base/hash.h"
#include "base/version.h"
#include "scheduler/libtorch_copy.h"
#include "workspace/local/curve_thinner.h"

namespace lathe {
namespace {

/// To be raised whenever the same log gives another overview.
constexpr int overviewVersion = 1;
constexpr std::size_t overviewSealBytes = 64;
/// Reading this many points takes about 0.2 s.
constexpr std::size_t leastPointsForAnOverview = 1'000'000;
constexpr std::size_t mostCurvesInAnOverview = 40;
constexpr std::size_t mostOverviews = 200;

Path overviewFileOf(const RunFolder& run)
{
    return userCacheFolder() / "curves" / hashOf(run.path().native());
}

/// The wire's encoding is only for programs of one version, so the seal covers that too.
std::string overviewSeal(std::uint64_t logVersion, std::string_view bytes)
{
    return Hasher()
        .addField(encoded(std::tuple(std::string(latheVersion()), overviewVersion, logVersion)))
        .add(bytes)
        .finish();
}

void dropOldOverviews(const Path& folder)
{
    std::vector<std::pair<std::int64_t, Path>> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
        files.emplace_back(FileStamp::of(entry.path()).modified, entry.path());
    std::ranges::sort(files, std::greater<>());
    for (std::size_t i = mostOverviews - 1; i < files.size(); ++i)
        std::filesystem::remove(files[i].second, ignored);
}

} // namespace

void LogOverview::store(const RunFolder& run, const HistoryCache::Reading& reading)
{
    if (reading.history->points() < leastPointsForAnOverview || !reading.problem.empty() ||
        load(run, reading.logVersion))
        return;
    LogOverview overview{
        HistoryChanges::since({.takesOutlines = true, .isRemote = true}, *reading.history)};
    overview.history.logVersion = reading.logVersion;
    for (const auto& [metric, change] : overview.history.changed) {
        if (change.next.isOutline && overview.curves.size() < mostCurvesInAnOverview)
            overview.curves[metric] =
                CurveThinner().thin({reading.history}, CurveView::usual(run.id(), metric));
    }
    try {
        const Path file = overviewFileOf(run);
        createFolders(file.parent_path());
        dropOldOverviews(file.parent_path());
        // A reader that finds it half written, or written by two at once, sees that by its seal.
        const std::string bytes = encoded(overview);
        File::createPrivate(file).write(overviewSeal(reading.logVersion, bytes) + bytes);
    } catch (const Error&) {
        return; // the log is read again next time
    }
}

std::optional<LogOverview> LogOverview::load(const RunFolder& run, std::uint64_t logVersion)
{
    try {
        const Path file = overviewFileOf(run);
        if (!pathExists(file))
            return std::nullopt;
        const std::string whole = readFile(file);
        const std::string_view bytes =
            std::string_view(whole).substr(std::min(whole.size(), overviewSealBytes));
        if (whole.starts_with(overviewSeal(logVersion, bytes)))
            return decoded<LogOverview>(bytes);
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace lathe
