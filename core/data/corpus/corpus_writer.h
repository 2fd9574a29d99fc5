#pragma once

#include "data/corpus/cleaning.h"
#include "data/corpus/folders.h"
#include "data/corpus/output_file.h"

namespace lathe {

/// The most sentences that dropped.jsonl lists for each reason. stats.json counts them all.
inline constexpr std::int64_t mostDropsListed = 10'000;

/// Writes the files of a corpus into a PendingFolder's directory.
class CorpusWriter {
public:
    explicit CorpusWriter(const Path& folder);

    /// Writes a sentence to its split's files, or reports it as dropped.
    void add(const Sentence& sentence, const std::string& source);
    void countBlankRows(std::int64_t count) { m_dropped.front() += count; }
    /// Writes stats.json and then manifest.json. Returns the statistics.
    Json finish(const CleaningRules& rules);

private:
    CorpusFolder m_corpus;
    std::vector<OutputFile> m_texts;
    std::vector<OutputFile> m_rows;
    OutputFile m_report;
    std::array<std::int64_t, dropReasons.size()> m_dropped{};
};

} // namespace lathe
