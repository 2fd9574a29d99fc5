#pragma once

#include "base/files.h"
#include "text/vocabulary.h"

#include <limits>
#include <memory>

namespace lathe {

enum class ModelKind { WordPiece, Bpe, Unigram, Other };

inline constexpr TokenId noToken = -1;
inline constexpr double noScore = std::numeric_limits<double>::quiet_NaN();

/// A stretch of bytes that is a token, was one on the way, or could have been one.
struct Piece {
    std::size_t begin = 0;
    std::size_t end = 0;
    TokenId id = noToken;   ///< noToken for a character that no unigram piece spells
    double score = noScore; ///< a unigram's log probability, or a BPE merge's rank
    bool chosen = false;    ///< on the winning path of a lattice
};

/// How a word was cut.
struct WordTrace {
    std::string word;
    std::size_t tokensBefore = 0;
    std::vector<Piece> tokens;
    /// For BPE, the first symbols and then each merge in turn. Otherwise the pieces that were
    /// weighed, by their start.
    std::vector<Piece> steps;
};

/// Cuts one word into tokens.
class WordModel {
public:
    virtual ~WordModel() = default;

    /// Appends to `ids`, and fills in the tokens and steps of `trace` unless that is null.
    virtual void encode(std::string_view word, TokenIds& ids, WordTrace* trace) const = 0;
    /// What it gives for text that it has no piece for.
    virtual std::optional<TokenId> unknownId() const = 0;
    /// As in Piece.
    virtual double scoreOf(TokenId) const { return noScore; }
    ModelKind kind() const { return m_kind; }
    const Vocabulary& vocabulary() const { return m_vocabulary; }

protected:
    WordModel(ModelKind kind, Vocabulary vocabulary)
        : m_kind(kind), m_vocabulary(std::move(vocabulary))
    {
    }

    static void append(const Piece& token, TokenIds& ids, WordTrace* trace)
    {
        ids.push_back(token.id);
        if (trace != nullptr)
            trace->tokens.push_back(token);
    }

private:
    ModelKind m_kind;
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
    std::vector<int> ranks;                ///< of each merge, where some tie; otherwise empty
    std::vector<std::string> wholeSymbols; ///< pieces that start out as one symbol
};
std::unique_ptr<WordModel> makeBpe(Vocabulary vocabulary, const BpeOptions& options);

/// The cut whose pieces have the highest total score.
struct UnigramOptions {
    std::vector<double> scores; ///< by id; noScore for a piece that text never matches
    std::optional<TokenId> unknown;
    bool byteFallback = false;
    bool singlePrecision = false;
};
std::unique_ptr<WordModel> makeUnigram(Vocabulary vocabulary, const UnigramOptions& options);

} // namespace lathe
