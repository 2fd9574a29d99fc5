#pragma once

#include "data/corpus/file_cursor.h"
#include "data/corpus/output_file.h"
#include "data/corpus/token_part.h"

namespace lathe {

/// Collects bad rows. All are written to a report file, and the first few go into the error.
class BadRows {
public:
    /// Deletes any existing file at `report`. The first add() creates it.
    explicit BadRows(Path report);

    void add(const Path& file, std::int64_t line, const Message& fault);
    bool isEmpty() const { return m_count == 0; }
    void throwIfAny() const;

private:
    Path m_path;
    std::optional<File> m_report;
    std::vector<Message> m_first;
    std::int64_t m_count = 0;
};

/// Merges the encoded parts of one split into its four files. Each sentence's tokens must decode to
/// its line of the split's text file, which checks both the parts and their alignment.
class SplitMerger {
public:
    /// `corpus`, `tokenizer` and `badRows` must outlive the merger.
    SplitMerger(const CorpusFolder& corpus, const TokenizerFolder& tokenizer, std::size_t split,
                const Path& folder, BadRows& badRows);

    void add(std::string_view part);
    /// Finishes the files and returns the split's statistics. Throws Error if the text or the
    /// counts do not match the corpus and the tokenizer.
    Json finish(Json& hashes);

private:
    void addRow(const EncodedRow& row, std::optional<std::string_view> text);
    void requireRecordedCounts(const SourceCounts& sources) const;

    const CorpusFolder& m_corpus;
    const TokenizerFolder& m_tokenizer;
    std::size_t m_split;
    BadRows& m_badRows;
    FileCursor m_text;
    std::vector<OutputFile> m_files; ///< indexed by TokenDataFile
    TokenIds m_ids;
    TokenizerFolder::Split m_counts;
    std::array<std::int64_t, maxSources> m_sourceCounts{};
    std::int64_t m_longest = 0;
    Message m_misalignment; ///< only the first, since all later lines may be shifted
};

} // namespace lathe
