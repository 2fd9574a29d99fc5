#include "jobs/tokenizer/tokenizer_job.h"

#include "base/encoding.h"
#include "base/numbers.h"
#include "base/version.h"
#include "data/corpus/token_counts.h"
#include "data/corpus/token_merge.h"
#include "data/datasets/splits.h"
#include "runs/part_runner.h"

namespace lathe {
namespace {

/// Counts tokens and checks round trips with a trained tokenizer. Threads may share it.
class TextMeasurer {
public:
    explicit TextMeasurer(const std::string& model)
        : m_model(model), m_inspector(Tokenizer(m_model.stages())), m_counter(m_inspector)
    {
    }

    const SentencePiece& model() const { return m_model; }

    /// Returns JSON with the token counts of `lines` and, for each line that fails the round trip,
    /// its number and the reason. The second value is the number of sentences.
    std::pair<std::string, std::int64_t> measure(std::string_view lines) const
    {
        TokenCounts counts;
        Json faults = Json::array();
        while (!lines.empty()) {
            const std::string_view text = takeLine(lines);
            const bool valid = validUtf8Length(text) == text.size();
            const TokenIds ids = m_counter.count(valid ? text : "", counts);
            if (!valid || !m_model.restores(ids, text))
                faults.push_back(
                    {counts.sentences, messageAsJson(valid ? roundTripFault(m_model, ids, text)
                                                           : msg("the line is not UTF-8"))});
        }
        return {dumpJson({{"counts", nlohmann::json(counts)}, {"faults", faults}}, -1),
                counts.sentences};
    }

private:
    SentencePiece m_model;
    Inspector m_inspector;
    TokenCounter m_counter;
};

/// Runs a tokenizer job. Training is step 1, and each measured part of the corpus is one more.
class TokenizerRun {
public:
    explicit TokenizerRun(RunContext& run)
        : m_run(run), m_job(run.job().as<TokenizerJob>()),
          m_corpus(CorpusFolder::read(m_job.corpus)), m_parts(run, m_job.parts.threadCount())
    {
        m_job.recipe.seed = m_job.run.seed;
        m_job.recipe.rules = m_job.run.rules;
    }

    void execute()
    {
        const std::string model = train();
        const TextMeasurer measurer(model);
        const std::int64_t pieces = std::ssize(measurer.model().file().pieces);
        if (pieces < m_job.recipe.vocabularySize)
            m_run.folder().log("The corpus gives " + countOf(pieces, "piece").english() + ", not " +
                               std::to_string(m_job.recipe.vocabularySize) + ".");
        const Json splits = measure(measurer, hashOf(model));
        m_parts.requireUnchangedInput(m_parts.stageProgress());
        m_run.finish([&](const Path& output) {
            writeOutput(output, model, measurer.model(),
                        {{"actual_vocab_size", pieces}, {"splits", splits}});
            Json result{{"vocab_size", pieces}};
            result.update(splits);
            return result;
        });
    }

private:
    std::string train()
    {
        const auto make = [this] {
            const TrainingText text{m_corpus.textFile(0), m_corpus.splits[0].sentences,
                                    m_corpus.splits[0].characters};
            std::string model =
                trainTokenizer(text, m_job.recipe, m_parts.scratch(), m_parts.stageProgress());
            m_parts.requireUnchangedInput(m_parts.stageProgress());
            return std::pair(std::move(model), std::int64_t{0});
        };
        m_parts.makeParts(msg("Training"), {[&] { return PartWork{hashOf("model"), make}; }});
        return m_parts.read(1);
    }

    Json measure(const TextMeasurer& measurer, const std::string& modelHash)
    {
        Json splits;
        BadRows badRows(m_run.folder().badRowsFile());
        for (std::size_t split = 0; split < splitNames.size(); ++split) {
            std::vector<PartLoader> loaders;
            for (const LineRange& range : lineRanges(m_corpus.textFile(split), m_job.parts.bytes()))
                loaders.emplace_back([&, range] {
                    auto lines = std::make_shared<std::string>(range.read().second);
                    lines->erase(0, range.begin == 0 ? markLength(*lines) : 0);
                    return PartWork{Hasher().add(modelHash).add(*lines).finish(),
                                    [&, lines] { return measurer.measure(*lines); }};
                });
            const std::int64_t first = m_parts.step() + 1;
            m_parts.makeParts(msg("Measuring %1", splitTitle(splitNames[split])), loaders);
            splits[splitNames[split]] = sumParts(split, first, badRows).metrics();
            splits[splitNames[split]]["roundtrip_mismatches"] = 0; // else throwIfAny() throws
        }
        badRows.throwIfAny();
        return splits;
    }

    TokenCounts sumParts(std::size_t split, std::int64_t first, BadRows& badRows) const
    {
        TokenCounts counts;
        for (std::int64_t step = first; step <= m_parts.step(); ++step) {
            const nlohmann::json part = nlohmann::json::parse(m_parts.read(step));
            for (const auto& fault : part.at("faults"))
                badRows.add(m_corpus.textFile(split),
                            counts.sentences + fault.at(0).get<std::int64_t>(),
                            messageFromJson(fault.at(1)));
            counts += part.at("counts").get<TokenCounts>();
        }
        const CorpusFolder::Split& recorded = m_corpus.splits[split];
        if (badRows.isEmpty() &&
            (counts.sentences != recorded.sentences || counts.characters != recorded.characters))
            throw Error(msg("%1 has %2 and %3, but stats.json beside it says %4 and %5.",
                            m_corpus.textFile(split), countOf(counts.sentences, "sentence"),
                            countOf(counts.characters, "character"), recorded.sentences,
                            recorded.characters));
        return counts;
    }

    void writeOutput(const Path& output, const std::string& bytes, const SentencePiece& model,
                     const Json& stats) const
    {
        Json hashes;
        writeOutputFile(output / "tokenizer.model", bytes, hashes);
        writeOutputFile(output / "tokenizer.vocab", vocabularyListing(model.file()), hashes);
        writeOutputFile(output / "stats.json", dumpJson(stats) + "\n", hashes);
        Json inputs;
        for (const Path& file : m_corpus.trainingFiles())
            inputs[file] = m_run.fingerprint().at(fingerprintName("data.corpus", file));
        writeJsonFile(output / "manifest.json", {{"status", "complete"},
                                                 {"format", tokenizerFormat},
                                                 {"model_type", m_job.recipe.type},
                                                 {"sentencepiece_version", sentencePieceVersion()},
                                                 {"lathe_version", latheVersion()},
                                                 {"script_sha256", programHash()},
                                                 {"model_sha256", hashes["tokenizer.model"]},
                                                 {"special_ids", toJson(model.specialIds())},
                                                 {"input_sha256", inputs},
                                                 {"output_sha256", hashes}});
        const Tokenizer tokenizer(model.stages());
        ModelSidecar sidecar = m_run.newSidecar(m_run.progress().totalSteps);
        sidecar.vocabulary = VocabularyDigest::of(tokenizer);
        sidecar.probes = answeredBy(tokenizer, sentenceProbes());
        sidecar.write(output);
    }

    RunContext& m_run;
    TokenizerJob m_job;
    CorpusFolder m_corpus;
    PartRunner m_parts;
};

} // namespace

RunState trainAndMeasureTokenizer(RunContext& run)
{
    TokenizerRun(run).execute();
    return RunState::Finished;
}

} // namespace lathe
