#include "engine/jobs/predict/part_loop.h"

namespace lathe {

PartLoop::PartLoop(RunContext& run, const Runtime& runtime)
    : m_run(run), m_ranks(runtime.ranks),
      m_parts(run.folder(), run.fingerprint(), PartKind::Scores), m_lastKeptPart(m_parts.lastPart())
{
    if (!m_ranks.isRankZero())
        return;
    m_events.emplace(run.folder().path(), m_lastKeptPart);
    run.folder().log("Scoring on " + runtime.describe() + ".");
    const Json before = m_parts.exchangeSetting(runtime.setting());
    if (m_lastKeptPart > 0 && !before.is_null())
        run.folder().log("Resumed after part " + std::to_string(m_lastKeptPart) +
                         runtime.exactness(before, runtime.setting()));
    run.enterStage(msg("Scoring"));
}

void PartLoop::take(const std::string& rowsHash, std::size_t rows,
                    const std::function<std::string()>& score)
{
    if (m_ranks.any(m_ranks.isRankZero() && !m_parts.has(m_step + 1, rowsHash))) {
        m_run.progress().step = m_step;
        if (m_ranks.any(m_run.stopsAfter(m_step))) {
            m_ranks.leave();
            throw Cancelled();
        }
        const Stopwatch stopwatch;
        const std::string lines = score();
        const double seconds = stopwatch.seconds();
        if (m_events && m_step >= m_lastKeptPart) // a rescored part has its point already
            m_events->add(m_step + 1,
                          {{"speed/examples_per_second", static_cast<double>(rows) / seconds}});
        m_scoredRows += static_cast<double>(rows);
        m_seconds += seconds;
        m_run.progress().examplesPerSecond = m_scoredRows / m_seconds;
        if (m_ranks.isRankZero())
            m_parts.commit(m_step + 1, rowsHash, lines);
        m_run.reportStep(m_step + 1);
    }
    m_run.progress().step = ++m_step;
    m_rows += static_cast<std::int64_t>(rows);
}

void PartLoop::finish(const Json& metrics)
{
    if (m_ranks.isRankZero())
        writeOutput(metrics);
    m_ranks.leave();
}

void PartLoop::writeOutput(const Json& metrics) const
{
    PendingFolder output(m_run.folder().output());
    m_parts.merge(m_step, "row,prediction,score\n", output.path() / "predictions.csv");
    output.commit();
    Json result{{"rows", m_rows}};
    result.update(metrics);
    result["examples_per_second"] = m_run.progress().examplesPerSecond;
    m_run.enterStage(m_run.progress().stage); // a run with a result must have its last step on disk
    m_run.folder().writeResult(result);
    removeFolder(m_run.folder().parts());
}

} // namespace lathe
