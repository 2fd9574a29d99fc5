#include "data/corpus/corpus_writer.h"

#include "base/strings.h"

namespace lathe {

CorpusWriter::CorpusWriter(const Path& folder)
    : m_corpus{folder}, m_report(folder / "dropped.jsonl")
{
    for (std::size_t split = 0; split < splitNames.size(); ++split) {
        m_texts.emplace_back(m_corpus.textFile(split));
        m_rows.emplace_back(m_corpus.rowFile(split));
    }
}

void CorpusWriter::add(const Sentence& sentence, const std::string& source)
{
    const auto disposition = static_cast<std::size_t>(sentence.disposition);
    if (!sentence.isKept()) {
        const std::size_t reason = disposition - static_cast<std::size_t>(Disposition::Empty);
        if (m_dropped[reason]++ < mostDropsListed && sentence.disposition != Disposition::Empty)
            m_report.write(dumpJson({{"source", source},
                                     {"line", sentence.line},
                                     {"reason", dropReasons[reason]},
                                     {"text", sentence.text}},
                                    -1) +
                           "\n");
        return;
    }
    CorpusFolder::Split& split = m_corpus.splits[disposition];
    ++split.sentences;
    ++split.sources[source];
    split.characters += static_cast<std::int64_t>(characterCount(sentence.text));
    m_texts[disposition].write(sentence.text);
    m_texts[disposition].write("\n");
    // The line is concatenated, since a Json object for each row would take most of the job's time.
    std::string row = R"({"text":)" + dumpJson(sentence.text, -1) + R"(,"text_hash":")" +
                      toHex(sentence.hash) + R"(","source":)" + dumpJson(source, -1);
    if (!sentence.document.empty())
        row += R"(,"doc_id":)" + dumpJson(sentence.document, -1);
    m_rows[disposition].write(row + R"(,"line":)" + std::to_string(sentence.line) + "}\n");
}

Json CorpusWriter::finish(const CleaningRules& rules)
{
    Json hashes;
    Json stats;
    for (std::size_t i = 0; i < splitNames.size(); ++i) {
        m_texts[i].finish(hashes);
        m_rows[i].finish(hashes);
        const CorpusFolder::Split& split = m_corpus.splits[i];
        stats["splits"][splitNames[i]] = {{"sentences", split.sentences},
                                          {"characters", split.characters},
                                          {"primary_sources", split.sources}};
    }
    for (std::size_t reason = 0; reason < dropReasons.size(); ++reason)
        stats["dropped"][dropReasons[reason]] = m_dropped[reason];
    m_report.finish(hashes);
    writeOutputFile(m_corpus.path / "stats.json", dumpJson(stats) + "\n", hashes);
    writeJsonFile(m_corpus.path / "manifest.json",
                  {{"status", "complete"},
                   {"format", corpusFormat},
                   {"normalization", "NFC"},
                   {"trimmed", rules.trim},
                   {"seed", rules.seed},
                   {"validation_fraction", rules.validationFraction},
                   {"test_fraction", rules.testFraction},
                   {"output_sha256", hashes}});
    return stats;
}

} // namespace lathe
