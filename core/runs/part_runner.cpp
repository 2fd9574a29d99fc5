#include "runs/part_runner.h"

#include "base/numbers.h"
#include "options/fingerprint.h"
#include "system/parallel.h"

#include <algorithm>

namespace lathe {

PartRunner::PartRunner(RunContext& run, int threads)
    : m_run(run), m_threads(threads), m_parts(run.folder(), run.fingerprint(), PartKind::Packed),
      m_lastKeptPart(m_parts.lastPart()), m_events(run.folder().path(), m_lastKeptPart)
{
    createFolders(run.folder().parts());
    run.folder().log("Working with " + countOf(threads, "thread").english() +
                     (m_lastKeptPart > 0
                          ? ", and keeping the whole parts up to " + std::to_string(m_lastKeptPart)
                          : "") +
                     ".");
}

void PartRunner::makeParts(const Message& stage, const std::function<PartLoader()>& next)
{
    makeOn(m_threads, stage, next);
}

void PartRunner::makeParts(const Message& stage, const std::vector<PartLoader>& loaders)
{
    // No thread without a part. Training a tokenizer forks, and under the address sanitizer the
    // child can inherit an allocator lock from an idle thread that is starting or ending.
    const auto threads = static_cast<int>(std::clamp<std::size_t>(loaders.size(), 1, m_threads));
    auto loader = loaders.begin();
    makeOn(threads, stage, [&] { return loader == loaders.end() ? PartLoader() : *loader++; });
}

void PartRunner::makeOn(int threads, const Message& stage, const std::function<PartLoader()>& next)
{
    m_run.progress().step = m_step;
    m_run.enterStage(stage);
    std::int64_t taken = m_step;
    runInOrder(threads, [&]() -> Task {
        PartLoader load = next();
        if (!load)
            return {};
        return [this, load = std::move(load), part = ++taken]() -> Conclusion {
            const PartWork work = load();
            if (m_parts.has(part, work.inputHash) &&
                (!work.holds || work.holds(m_parts.read(part))))
                return [this] { conclude(std::nullopt); };
            if (m_run.stopsAfter(part - 1))
                throw Cancelled();
            const auto made = work.make();
            m_parts.commit(part, work.inputHash, made.first);
            return [this, sentences = made.second] { conclude(sentences); };
        };
    });
}

void PartRunner::conclude(std::optional<std::int64_t> madeSentences)
{
    m_run.progress().step = ++m_step;
    if (m_sentences == 0 && madeSentences.value_or(0) == 0)
        m_working.restart();
    if (!madeSentences)
        return;
    m_sentences += static_cast<double>(*madeSentences);
    if (*madeSentences > 0) {
        const double rate = m_run.progress().examplesPerSecond = m_sentences / m_working.seconds();
        if (m_step > m_lastKeptPart) // a part that is made again has its point already
            m_events.add(m_step, {{"speed/examples_per_second", rate}});
    }
    m_run.reportStep(m_step);
}

Progress PartRunner::stageProgress()
{
    const auto show = [this](const ProgressUpdate& update) {
        if (std::exchange(m_stage, update.stage) != update.stage)
            m_sinceStage.restart();
        else if (m_sinceShown.seconds() < 0.2)
            return;
        m_sinceShown.restart();
        const bool known = update.done > 0 && update.total >= update.done;
        m_run.progress().secondsLeft = known ? m_sinceStage.seconds() *
                                                   static_cast<double>(update.total - update.done) /
                                                   static_cast<double>(update.done)
                                             : 0;
        m_run.enterStage(known ? msg("%1 (%2%)", update.stage, 100 * update.done / update.total)
                               : update.stage);
    };
    return {show, m_run.cancellable().stopRequested};
}

void PartRunner::requireUnchangedInput(const Progress& progress) const
{
    try {
        requireSameFingerprint(m_run.fingerprint(),
                               m_run.job().prepare(Preparation::Launch, progress));
    } catch (const InputError& error) {
        throw Error(msg("The input changed while the run read it. %1", error.message()));
    }
}

void PartRunner::finish(Json result)
{
    result["examples_per_second"] = m_run.progress().examplesPerSecond;
    m_run.enterStage(m_run.progress().stage); // a run with a result must have its last step on disk
    m_run.folder().writeResult(result);
    removeFolder(m_run.folder().parts());
}

void requireFreeDisk(const RunFolder& run, std::uint64_t peakBytes)
{
    const std::uint64_t needed = peakBytes - std::min(peakBytes, folderSize(run.path()));
    if (const std::uint64_t free = std::filesystem::space(run.path()).available; free < needed)
        throw Error(msg(
            "The run needs %1 more on disk, but only %2 is free at %3. Make room, and resume it.",
            formatBytes(needed), formatBytes(free), run.path()));
}

} // namespace lathe
