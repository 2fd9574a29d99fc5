#pragma once

#include "data/corpus/token_counts.h"
#include "workspace/api/merge_questions.h"

namespace lathe {

// Questions for Workspace::inspect() about a tokenizer. Its location is a file, a model folder, a
// run's folder, token data or a hub name.

/// A summary of a tokenizer that has been opened.
struct TokenizerFacts {
    std::string location; ///< as it was asked for
    ModelKind kind = ModelKind::Other;
    Message kindName;
    std::size_t vocabularySize = 0; ///< the number of entries, with the added tokens
    std::optional<LearnedMergeFacts> merges;
};

/// Reads the tokenizer's files again. Later questions may reuse what it has read.
struct OpenTokenizer {
    static constexpr const char* name = "tokenizer";
    using Answer = TokenizerFacts;

    std::string location;
};

/// How a text was tokenized, with the part of the vocabulary that is needed to show it.
struct ExplainedText {
    Explanation explanation;
    std::map<TokenId, VocabularyEntry> entries; ///< of every id among its tokens and steps
};

/// Explains one text with each of several tokenizers.
struct ExplainText {
    static constexpr const char* name = "explain-text";
    using Answer = std::vector<ExplainedText>;

    std::vector<std::string> locations;
    std::string text;
};

/// Entries that tie in the order are listed by id, and those without a score come last by score.
struct ListVocabulary {
    static constexpr const char* name = "vocabulary";
    using Answer = Page<VocabularyEntry>;
    enum class Order { Id, Text, Piece, Length, Score };

    std::string location;
    std::string search; ///< an id, or part of an entry's text or piece in any case; "" lists all
    Order order = Order::Id;
    bool descending = false;
    PageRequest page;
};

/// The token statistics of a text file, or of a table's text column.
struct FileTokenCounts {
    std::vector<TokenCounts> counts; ///< for each tokenizer
    std::string column;              ///< the column that was read, if the file has several
};

/// Refused with choices where the file can be read in several ways.
struct CountFileTokens {
    static constexpr const char* name = "file-tokens";
    using Answer = FileTokenCounts;

    std::vector<std::string> locations;
    Path file;
    std::vector<std::string> settings; ///< such as "data.encoding=windows-1252"
};

/// Reads the files for `lathe tokenize`, which also applies a model's learned merges. The answer
/// says whether there are any.
struct OpenLineTokenizer {
    static constexpr const char* name = "line-tokenizer";
    using Answer = bool;

    std::string location;
    std::string language;  ///< for learned merges; "" or "auto" detects that of each line
    bool explains = false; ///< ExplainLines will be asked, which needs the scores of learned merges
};

/// The token ids of each line. The answer ends before a line that cannot be tokenized, and the
/// question is refused if that is the first one.
struct TokenizeLines {
    static constexpr const char* name = "tokenize-lines";
    using Answer = std::vector<TokenIds>;

    OpenLineTokenizer tokenizer;
    std::vector<std::string> lines;
};

/// Like TokenizeLines, but gives the JSON text that `lathe tokenize --explain` prints for each
/// line.
struct ExplainLines {
    static constexpr const char* name = "explain-lines";
    using Answer = std::vector<std::string>;

    OpenLineTokenizer tokenizer;
    std::vector<std::string> lines;
};

} // namespace lathe
