#include "runs/halving.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <cmath>

namespace lathe {
namespace {

constexpr int halvingVersion = 1;
/// One run in so many goes on from a rung, and each rung is so many times as far as the one before.
constexpr std::size_t reductionFactor = 3;
/// The first runs finish first, so only they are asked how long a run is.
constexpr std::size_t runsAskedForLength = 16;

/// A run of the sweep, as far as it has come. Nothing if it has been deleted or cannot be read.
std::optional<std::pair<MetricHistory, bool>> historyAndEndOf(const RunFolder& run,
                                                              bool onlyFinished)
try {
    const bool hasFinished = run.record().state == RunState::Finished;
    if (onlyFinished && !hasFinished)
        return std::nullopt;
    LogTree logs = run.metricLogs();
    logs.update({});
    return std::pair(logs.history(), hasFinished);
} catch (const Error&) {
    return std::nullopt;
}

const Series* seriesNamed(const MetricHistory& history, const std::string& metric)
{
    const auto found = history.series().find(metric);
    return found == history.series().end() ? nullptr : &found->second;
}

/// The lowest finite product of `sign` and the series' first `count` values, or infinity.
double lowestOfFirst(const Series* series, std::size_t count, double sign)
{
    double lowest = HUGE_VAL;
    for (std::size_t i = 0; series != nullptr && i < std::min(count, series->values.size()); ++i) {
        if (std::isfinite(series->values[i]))
            lowest = std::min(lowest, sign * series->values[i]);
    }
    return lowest;
}

} // namespace

void HalvingRule::writeTo(const RunFolder& run) const
{
    writeJsonFile(
        run.halvingFile(),
        {{"version", halvingVersion}, {"metric", metric}, {"goal", goal}, {"runs", runs}});
}

std::vector<std::size_t> halvingRungs(std::size_t count)
{
    std::vector<std::size_t> rungs;
    for (const std::size_t divisor : {reductionFactor * reductionFactor, reductionFactor}) {
        const std::size_t rung = std::max<std::size_t>(1, count / divisor);
        if (rung < count && (rungs.empty() || rung > rungs.back()))
            rungs.push_back(rung);
    }
    return rungs;
}

bool passesRung(std::size_t ahead, std::size_t peers)
{
    return ahead < std::max<std::size_t>(1, (peers + 1) / reductionFactor);
}

Halving::Halving(const RunFolder& run) : m_run(run)
{
    // A run whose rule is lost or damaged goes to its end.
    const Json stored = readJsonIfWhole(run.halvingFile());
    if (!stored.is_object() || stored.value("version", Json()) != halvingVersion ||
        stored.contains("stopped_at"))
        return;
    try {
        m_rule = {stored.at("metric"), stored.at("goal"), stored.at("runs")};
    } catch (const Json::exception&) {
        return;
    }
    m_metric = m_rule->metric;
}

void Halving::learnFromFinished(const HalvingRule& rule)
{
    if (m_sinceLook && m_sinceLook->seconds() < 1)
        return;
    m_sinceLook.emplace();
    bool anyFinished = false;
    for (std::size_t i = 0; i < std::min(rule.runs.size(), runsAskedForLength); ++i) {
        const auto peer =
            historyAndEndOf(RunFolder(m_run.path().parent_path() / rule.runs[i]), true);
        if (!peer)
            continue;
        anyFinished = true;
        const std::vector<MetricSummary> metrics = peer->first.summaries();
        if (const MetricSummary* main = mainMetricOf(metrics); main != nullptr && m_metric.empty())
            m_metric = main->metric;
        if (const Series* series = seriesNamed(peer->first, m_metric))
            m_evaluations = std::max(m_evaluations, series->steps.size());
    }
    if (!anyFinished || m_evaluations > 0)
        return;
    m_run.log(
        "Warning: successive halving stops nothing, since the finished runs have no metric " +
        (m_metric.empty() ? "that it knows. Name one with --metric." : inQuotes(m_metric) + "."));
    m_rule.reset();
}

Message Halving::stopCause(const RunProgress& progress)
{
    if (m_metric.empty())
        m_metric = progress.bestMetric;
    if (m_rule && m_evaluations == 0)
        learnFromFinished(HalvingRule(*m_rule));
    if (!m_rule)
        return {};
    m_lowerWins = m_rule->goal.empty() ? isBetterLower(m_metric) : m_rule->goal == "min";
    LogTree& logs = m_logs ? *m_logs : m_logs.emplace(m_run.metricLogs());
    logs.update({});
    const MetricHistory own = logs.history();
    const Series* series = seriesNamed(own, m_metric);
    if (series == nullptr)
        return {};
    const std::size_t done = series->steps.size();
    const auto planned =
        static_cast<std::size_t>(static_cast<double>(progress.totalSteps) *
                                 static_cast<double>(done) / std::max(1.0, series->steps.back()));
    std::size_t rung = 0;
    for (const std::size_t each : halvingRungs(m_evaluations > 0 ? m_evaluations : planned))
        rung = each <= done ? each : rung;
    if (rung <= m_passed)
        return {};
    m_passed = rung;
    Message cause = stopCauseAt(rung, *m_rule, own);
    if (!cause.empty()) {
        Json stored = readJsonFile(m_run.halvingFile());
        stored["stopped_at"] = own.lastStep();
        writeJsonFile(m_run.halvingFile(), stored);
        m_rule.reset();
    }
    return cause;
}

std::optional<Halving::Score> Halving::scoreAt(std::size_t rung, const MetricHistory& history,
                                               bool hasFinished) const
{
    const Series* series = seriesNamed(history, m_metric);
    if (series == nullptr || (series->steps.size() < rung && !hasFinished))
        return std::nullopt;
    return Score(lowestOfFirst(series, rung, m_lowerWins ? 1 : -1),
                 lowestOfFirst(seriesNamed(history, "validation/loss"), rung, 1));
}

Message Halving::stopCauseAt(std::size_t rung, const HalvingRule& rule,
                             const MetricHistory& own) const
{
    const Score score = scoreAt(rung, own, false).value();
    std::size_t peers = 0;
    std::size_t ahead = 0;
    for (const std::string& id : rule.runs) {
        const auto peer = id == m_run.id()
                              ? std::nullopt
                              : historyAndEndOf(RunFolder(m_run.path().parent_path() / id), false);
        if (const auto theirs = peer ? scoreAt(rung, peer->first, peer->second) : std::nullopt) {
            ++peers;
            ahead += *theirs < score ? 1 : 0;
        }
    }
    if (passesRung(ahead, peers))
        return {};
    return msg("Successive halving stopped this run: after %1 of %2, it was number %3 of %4. "
               "A resume lets it finish.",
               countOf(static_cast<std::int64_t>(rung), "evaluation"), m_metric, ahead + 1,
               peers + 1);
}

} // namespace lathe
