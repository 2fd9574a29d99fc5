#include "runs/part_runner.h"

#include "base/numbers.h"
#include "options/fingerprint.h"
#include "system/parallel.h"

#include <algorithm>

namespace lathe {

PartRunner::PartRunner(RunContext& run, PartKind kind, PartCollectives ranks)
    : m_run(run), m_ranks(std::move(ranks)), m_parts(run.folder(), run.fingerprint(), kind),
      m_lastKeptPart(m_parts.lastPart())
{
    if (!run.place().isRankZero())
        return;
    m_events.emplace(run.folder().path(), m_lastKeptPart);
    createFolders(run.folder().parts());
}

PartRunner::PartRunner(RunContext& run, int threads) : PartRunner(run, PartKind::Packed, {})
{
    m_threads = threads;
    run.folder().log("Working with " + countOf(threads, "thread").english() +
                     (m_lastKeptPart > 0
                          ? ", and keeping the whole parts up to " + std::to_string(m_lastKeptPart)
                          : "") +
                     ".");
}

std::optional<PartRunner::MadePart> PartRunner::makeUnlessKept(std::int64_t part,
                                                               const PartWork& work) const
{
    const auto isKept = [&] {
        return m_parts.has(part, work.inputHash) && (!work.holds || work.holds(m_parts.read(part)));
    };
    if (!m_ranks.any(m_run.place().isRankZero() && !isKept()))
        return std::nullopt;
    if (m_ranks.any(m_run.stopsAfter(part - 1))) {
        m_ranks.leave();
        throw Cancelled();
    }
    const Stopwatch stopwatch;
    auto [content, rows] = work.make();
    return MadePart{std::move(content), rows, stopwatch.seconds()};
}

void PartRunner::makePart(const PartWork& work)
{
    m_run.progress().step = m_step;
    const auto made = makeUnlessKept(m_step + 1, work);
    if (made) {
        m_madeRows += static_cast<double>(made->rows);
        m_makingSeconds += made->seconds;
        m_run.progress().examplesPerSecond = m_madeRows / m_makingSeconds;
        recordSpeed(static_cast<double>(made->rows) / made->seconds);
        if (m_run.place().isRankZero())
            m_parts.commit(m_step + 1, work.inputHash, made->content);
    }
    advance(made.has_value());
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
            const auto made = makeUnlessKept(part, work);
            if (!made)
                return [this] { concludeParallelPart(std::nullopt); };
            m_parts.commit(part, work.inputHash, made->content);
            return [this, rows = made->rows] { concludeParallelPart(rows); };
        };
    });
}

void PartRunner::concludeParallelPart(std::optional<std::int64_t> madeRows)
{
    // Parts overlap in time, so the speed is by the clock, which starts with the first rows made.
    if (madeRows.value_or(0) > 0) {
        m_madeRows += static_cast<double>(*madeRows);
        m_run.progress().examplesPerSecond = m_madeRows / m_working.seconds();
        recordSpeed(m_run.progress().examplesPerSecond);
    } else if (m_madeRows == 0) {
        m_working.restart();
    }
    advance(madeRows.has_value());
}

void PartRunner::recordSpeed(double rowsPerSecond)
{
    if (m_events && m_step >= m_lastKeptPart) // a part that is made again has its point already
        m_events->add(m_step + 1, {{"speed/examples_per_second", rowsPerSecond}});
}

void PartRunner::advance(bool wasMade)
{
    m_run.progress().step = ++m_step;
    if (wasMade)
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

void requireFreeDisk(const RunFolder& run, std::uint64_t peakBytes)
{
    const std::uint64_t needed = peakBytes - std::min(peakBytes, folderSize(run.path()));
    if (const std::uint64_t free = std::filesystem::space(run.path()).available; free < needed)
        throw Error(msg(
            "The run needs %1 more on disk, but only %2 is free at %3. Make room, and resume it.",
            formatBytes(needed), formatBytes(free), run.path()));
}

} // namespace lathe
