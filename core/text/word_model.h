#pragma once

#include "base/files.h"
#include "text/vocabulary.h"

#include <memory>

namespace lathe {

/// Cuts one word into tokens.
class WordModel {
public:
    virtual ~WordModel() = default;

    virtual void encode(std::string_view word, TokenIds& ids) const = 0;
    /// What it gives for text that it has no piece for.
    virtual std::optional<TokenId> unknownId() const = 0;
    const Vocabulary& vocabulary() const { return m_vocabulary; }

protected:
    explicit WordModel(Vocabulary vocabulary) : m_vocabulary(std::move(vocabulary)) {}

private:
    Vocabulary m_vocabulary;
};

/// Longest piece first; a word with any unknown part is unknown as a whole.
struct WordPieceOptions {
    std::string unknown = "[UNK]";
    std::string continuationPrefix = "##";
    std::size_t maxCharacters = 100; ///< a longer word is unknown
};
std::unique_ptr<WordModel> makeWordPiece(Vocabulary vocabulary, const WordPieceOptions& options);

/// Joins neighbours, lowest rank first.
struct BpeOptions {
    std::vector<std::pair<std::string, std::string>> merges; ///< in order of rank
    std::string unknown;                                     ///< "" drops unknown characters
    std::string continuationPrefix;
    std::string endSuffix;
    bool fuseUnknown = false;
    bool byteFallback = false;
    bool wholeWordsFirst = false;
};
std::unique_ptr<WordModel> makeBpe(Vocabulary vocabulary, const BpeOptions& options);

/// The cut whose pieces have the highest total score.
struct UnigramOptions {
    std::vector<double> scores; ///< by id
    std::optional<TokenId> unknown;
    bool byteFallback = false;
};
std::unique_ptr<WordModel> makeUnigram(Vocabulary vocabulary, UnigramOptions options);

/// The sentencepiece library on one of its own files. It takes a whole text as its word.
std::unique_ptr<WordModel> makeSentencePiece(const Path& file);

} // namespace lathe
