#include "jobs/encode/encode_job.h"

#include "data/corpus/token_data.h"
#include "data/corpus/token_merge.h"
#include "runs/part_runner.h"
#include "system/parallel.h"

namespace lathe {
namespace {

class EncodeRun {
public:
    explicit EncodeRun(RunContext& run)
        : m_run(run), m_job(run.job().as<EncodeJob>()), m_corpus(CorpusFolder::read(m_job.corpus)),
          m_tokenizer(TokenizerFolder::read(m_job.tokenizer)),
          m_parts(run, m_job.parts.threadCount())
    {
    }

    void execute()
    {
        encode();
        m_run.finish([&](const Path& output) { return writeTokenData(output); });
    }

private:
    /// Writes the token files, their statistics and their manifest. Returns the result.
    Json writeTokenData(const Path& output)
    {
        Json hashes;
        Json splits;
        std::string program;
        // Merging the parts uses one core, so the hashing runs beside it. The input check is listed
        // first: a changed input also fails the merge, and the check's error names the real cause.
        const std::vector<std::function<void()>> stages{
            [&] { m_parts.requireUnchangedInput(m_run.cancellable()); },
            [&] { splits = merge(output, hashes); }, [&] { program = programHash(); }};
        runInOrder(m_job.parts.threadCount(), stages.size(), [&](std::size_t stage) -> Conclusion {
            stages[stage]();
            return [] {};
        });
        writeOutputFile(output / "stats.json", dumpJson({{"splits", splits}}) + "\n", hashes);
        writeJsonFile(output / "manifest.json", manifest(splits, hashes, program));
        for (Json& split : splits)
            split.erase("file_bytes");
        return splits;
    }

    void encode()
    {
        const RowEncoder encoder(m_tokenizer.model, m_corpus.sourceNames());
        std::vector<PartLoader> loaders;
        for (std::size_t split = 0; split < splitNames.size(); ++split) {
            for (const LineRange& range : lineRanges(m_corpus.rowFile(split), m_job.parts.bytes()))
                loaders.emplace_back([&, range] {
                    const auto lines =
                        std::make_shared<const std::pair<std::uint64_t, std::string>>(range.read());
                    return PartWork{
                        Hasher().addField(std::to_string(lines->first)).add(lines->second).finish(),
                        [&, lines] { return encoder.encode(lines->first, lines->second); }};
                });
            m_lastParts[split] = std::ssize(loaders);
        }
        m_parts.makeParts(msg("Encoding"), loaders);
    }

    /// Merges the parts into each split's token files, and returns the splits' statistics. It
    /// continues past a bad row, so that all bad rows are reported.
    Json merge(const Path& folder, Json& hashes)
    {
        const Progress progress = m_parts.stageProgress();
        BadRows badRows(m_run.folder().badRowsFile());
        std::vector<SplitMerger> mergers;
        mergers.reserve(splitNames.size());
        std::int64_t done = 0;
        for (std::size_t split = 0; split < splitNames.size(); ++split) {
            mergers.emplace_back(m_corpus, m_tokenizer, split, folder, badRows);
            for (; done < m_lastParts[split]; ++done) {
                progress.report({msg("Merging"), done, m_parts.step()});
                mergers.back().add(m_parts.read(done + 1));
            }
        }
        badRows.throwIfAny();
        Json splits;
        for (std::size_t split = 0; split < splitNames.size(); ++split)
            splits[splitNames[split]] = mergers[split].finish(hashes);
        return splits;
    }

    Json manifest(const Json& splits, const Json& hashes, const std::string& program) const
    {
        Json inputs;
        for (const auto& [name, file] : encodingInputs(m_corpus, m_tokenizer))
            inputs[file] = m_run.fingerprint().at(name);
        Json all = tokenDataManifest(m_corpus, m_tokenizer);
        all.update({{"splits", splits},
                    {"input_sha256", inputs},
                    {"output_sha256", hashes},
                    {"workers", m_job.parts.threadCount()},
                    {"signature", hashOf(dumpJson(m_run.fingerprint()))},
                    {"script_sha256", program}});
        return all;
    }

    RunContext& m_run;
    EncodeJob m_job;
    CorpusFolder m_corpus;
    TokenizerFolder m_tokenizer;
    PartRunner m_parts;
    std::array<std::int64_t, splitNames.size()> m_lastParts{};
};

} // namespace

RunState encodeCorpus(RunContext& run)
{
    requireFreeDisk(run.folder(), run.prepared().report.diskBytes);
    EncodeRun(run).execute();
    return RunState::Finished;
}

} // namespace lathe
