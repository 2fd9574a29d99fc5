#include "runs/run_context.h"

#include "base/hash_memo.h"
#include "options/fingerprint.h"
#include "runs/run_secrets.h"
#include "system/run_usage.h"

#include <malloc.h>

namespace lathe {

RunContext::RunContext(RunFolder folder, RankPlace place, std::function<bool()> stopRequested)
    : m_folder(std::move(folder)), m_place(std::move(place)), m_record(m_folder.record()),
      m_job(withSecretsOf(m_folder, m_folder.job())), m_stopRequested(std::move(stopRequested)),
      m_progress(m_folder.progress())
{
    m_progress.secondsLeft = 0;
}

void RunContext::prepare()
{
    enterStage(msg("Checking the data"));
    const HashMemo memo(readJsonIfWhole(m_folder.hashesFile()));
    m_prepared = m_job.prepare(Preparation::Launch, cancellable());
    requireSameFingerprint(fingerprint(), m_prepared);
    m_progress.totalSteps = m_prepared.report.steps;
    m_prepared.trainedInputs = m_prepared.inheritedInputs = {};
    malloc_trim(0);
}

ModelSidecar RunContext::newSidecar(std::int64_t step) const
{
    return {.job = m_record.job,
            .run = m_folder.id(),
            .step = step,
            .parents = m_prepared.parents,
            .fingerprint = fingerprint(),
            .version = m_job.rules() == DataRules::Version1 ? 1 : 2};
}

bool RunContext::stopsAfter(std::int64_t step) const
{
    return m_stopRequested() || m_hasFallenBehind ||
           (m_record.stopAt > 0 && step >= m_record.stopAt);
}

void RunContext::compareWithSweep()
{
    const Message cause =
        m_place.isRankZero() && isHalving() ? m_halving.stopCause(m_progress) : Message();
    if (cause.empty())
        return;
    m_hasFallenBehind = true;
    m_progress.warning = cause;
    log(cause.english());
}

void RunContext::log(const std::string& message) const
{
    if (m_place.isRankZero())
        m_folder.log(message);
}

void RunContext::enterStage(const Message& stage)
{
    m_progress.stage = stage;
    m_progress.peakMemory = std::max(m_progress.peakMemory, peakRunMemory());
    if (m_place.isRankZero())
        m_folder.write(m_progress, Sync::No);
    m_sinceWrite.restart();
}

void RunContext::reportStep(std::int64_t step)
{
    m_progress.step = step;
    if (m_firstStep == 0) {
        m_firstStep = step;
        m_sinceFirstStep.restart();
    } else {
        m_progress.secondsLeft = m_sinceFirstStep.seconds() *
                                 static_cast<double>(m_progress.totalSteps - step) /
                                 static_cast<double>(step - m_firstStep);
    }
    if (step == m_firstStep || m_sinceWrite.seconds() >= 0.2)
        enterStage(m_progress.stage);
}

void RunContext::finish(const std::function<Json(const Path& output)>& fillOutput)
{
    if (!m_place.isRankZero())
        return;
    PendingFolder output(m_folder.output());
    Json result = fillOutput(output.path());
    output.commit();

    result["examples_per_second"] = m_progress.examplesPerSecond;
    enterStage(m_progress.stage); // a run with a result must have its last step on disk
    m_folder.writeResult(result);
    removeFolder(m_folder.parts());
}

void RunContext::saveProgress()
{
    m_progress.stage = {};
    m_progress.peakMemory = std::max(m_progress.peakMemory, peakRunMemory());
    m_progress.secondsLeft = 0;
    if (m_place.isRankZero())
        m_folder.write(m_progress, Sync::Yes);
}

} // namespace lathe
