#include "jobs/corpus/corpus_job.h"

#include "base/numbers.h"
#include "data/corpus/corpus_writer.h"
#include "data/corpus/repeat_finder.h"
#include "options/fingerprint.h"
#include "runs/part_runner.h"

namespace lathe {
namespace {

/// Builds a corpus: cleans the sources into parts, reads the parts to find duplicates, and reads
/// them again to write the splits.
class CorpusRun {
public:
    explicit CorpusRun(RunContext& run)
        : m_run(run), m_job(run.job().as<CorpusJob>()), m_parts(run, m_job.parts.threadCount())
    {
        m_job.rules.seed = m_job.run.seed;
        m_job.rules.splitsByTrimmedText = m_job.run.rules == DataRules::Current;
    }

    void execute()
    {
        for (const TextSource& source : m_job.textSources())
            clean(source);
        const std::vector<bool> repeats = findRepeats();
        const std::vector<bool> leaks = findUntrimmedLeaks();
        m_run.finish([&](const Path& output) { return writeCorpus(output, repeats, leaks); });
    }

private:
    /// Writes the splits without the sentences marked in `repeats` or `leaks`. Returns the result.
    Json writeCorpus(const Path& output, const std::vector<bool>& repeats,
                     const std::vector<bool>& leaks)
    {
        CorpusWriter writer(output);
        writer.countBlankRows(m_blankRows);
        std::size_t kept = 0;
        const Message stage = msg("Writing the corpus");
        forEachSentence(stage, [&](Sentence sentence, const std::string& source) {
            if (sentence.isKept()) {
                if (repeats[kept] || (!leaks.empty() && leaks[kept]))
                    sentence.disposition = Disposition::Duplicate;
                ++kept;
            }
            writer.add(sentence, source);
        });
        const Json stats = writer.finish(m_job.rules);
        report(stats);
        Json result = stats["splits"];
        result["dropped"] = stats["dropped"];
        return result;
    }

    void clean(const TextSource& source)
    {
        SourceReader reader(source, m_run.cancellable());
        Hasher hasher;
        m_parts.makeParts(msg("Cleaning %1", source.name), [&]() -> PartLoader {
            auto batch = std::make_shared<const std::string>(reader.nextBatch(m_job.parts.bytes()));
            if (batch->empty())
                return {};
            hasher.add(*batch);
            return [this, batch] {
                return PartWork{hashOf(*batch),
                                [this, batch] { return cleanBatch(*batch, m_job.rules); }};
            };
        });
        requireUnchanged(source.path, hasher.finish(), m_run.fingerprint(),
                         CorpusJob::fingerprintKey(source));
        m_sourceOfPart.resize(m_parts.step(), source.name);
        m_blankRows += reader.blankRows();
    }

    template <typename Visitor>
    void forEachSentence(const Message& stage, Visitor&& visit)
    {
        const Progress progress = m_parts.stageProgress();
        for (std::int64_t done = 0; done < m_parts.step(); ++done) {
            progress.report({stage, done, m_parts.step()});
            const std::string part = m_parts.read(done + 1);
            for (std::string_view sentences = part; !sentences.empty();)
                visit(takeSentence(sentences), m_sourceOfPart[done]);
        }
    }

    std::vector<bool> findRepeats()
    {
        RepeatFinder finder(m_parts.scratch());
        const Message stage = msg("Sorting the hashes");
        forEachSentence(stage, [&](const Sentence& sentence, const std::string&) {
            if (sentence.isKept())
                finder.add(sentence.hash);
        });
        return finder.repeats(m_parts.stageProgress());
    }

    /// With data.trim off, documents in different splits can hold the same sentence with different
    /// white space around it. Marks the later copies. Empty when the job's rules need no such
    /// check.
    std::vector<bool> findUntrimmedLeaks()
    {
        if (m_job.rules.trim || !m_job.rules.splitsByTrimmedText)
            return {};
        RepeatFinder finder(m_parts.scratch());
        const Message stage = msg("Sorting the hashes");
        forEachSentence(stage, [&](const Sentence& sentence, const std::string&) {
            if (sentence.isKept())
                finder.add(sentence.trimmedHash(), static_cast<std::uint8_t>(sentence.disposition));
        });
        return finder.repeats(m_parts.stageProgress(), RepeatFinder::Repeat::InAnotherSplit);
    }

    void report(const Json& stats) const
    {
        const Json& splits = stats["splits"];
        if (splits["train"]["sentences"] == 0)
            throw Error(msg("No sentence is left for train. Validation has %1, test has %2, and "
                            "these were dropped: %3.",
                            splits["validation"]["sentences"].dump(),
                            splits["test"]["sentences"].dump(), stats["dropped"].dump()));
        if (const std::int64_t marked = stats["dropped"]["space_marker"]; marked > 0)
            m_run.folder().log("Warning: dropped " + countOf(marked, "sentence").english() +
                               " with U+2581 (▁), which sentencepiece would give back as a space. "
                               "output/dropped.jsonl has the lines.");
        for (const auto& [split, fraction] :
             {std::pair("validation", m_job.rules.validationFraction),
              {"test", m_job.rules.testFraction}}) {
            if (fraction > 0 && splits[split]["sentences"] == 0)
                m_run.folder().log(std::string("Warning: no sentence fell to ") + split +
                                   ". Raise data." + split + "_fraction.");
        }
    }

    RunContext& m_run;
    CorpusJob m_job;
    PartRunner m_parts;
    std::vector<std::string> m_sourceOfPart;
    std::int64_t m_blankRows = 0;
};

} // namespace

RunState buildCorpus(RunContext& run)
{
    requireFreeDisk(run.folder(), run.prepared().report.diskBytes);
    CorpusRun(run).execute();
    return RunState::Finished;
}

} // namespace lathe
