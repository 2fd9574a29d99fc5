#pragma once

#include "base/files.h"
#include "text/vocabulary.h"

#include <limits>
#include <memory>

namespace lathe {

enum class ModelKind { WordPiece, Bpe, Unigram, Other };

inline constexpr TokenId noToken = -1;
inline constexpr double noScore = std::numeric_limits<double>::quiet_NaN();

/// A range of bytes with its token: a final token, an intermediate BPE symbol, or a candidate.
struct Piece {
    std::size_t begin = 0;
    std::size_t end = 0;
    TokenId id = noToken;   ///< noToken for a character that no unigram piece spells
    double score = noScore; ///< a unigram's log probability, or a BPE merge's rank
    bool chosen = false;    ///< on the winning path of a lattice
};

/// How one word was split into tokens.
struct WordTrace {
    std::string word;
    std::size_t tokensBefore = 0;
    std::vector<Piece> tokens;
    /// For BPE, the initial symbols and then each merge in turn. For other models, the candidate
    /// pieces, ordered by their start.
    std::vector<Piece> steps;
};

/// Cuts one word into tokens.
class WordModel {
public:
    virtual ~WordModel() = default;

    /// Appends to `ids`, and fills in the tokens and steps of `trace` unless that is null.
    virtual void encode(std::string_view word, TokenIds& ids, WordTrace* trace) const = 0;
    /// The id of the unknown token, which stands for text that no piece spells.
    virtual std::optional<TokenId> unknownId() const = 0;
    /// A token's unigram log probability or BPE merge rank, or noScore.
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

/// WordPiece takes the longest piece first; a word with any unknown part is unknown as a whole.
struct WordPieceOptions {
    std::string unknown = "[UNK]";
    std::string continuationPrefix = "##";
    std::size_t maxCharacters = 100; ///< a longer word is unknown
};
std::unique_ptr<WordModel> makeWordPiece(Vocabulary vocabulary, const WordPieceOptions& options);

/// BPE merges adjacent symbols, the lowest rank first.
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

/// A unigram model takes the segmentation whose pieces have the highest total score.
struct UnigramOptions {
    std::vector<double> scores; ///< by id; noScore for a piece that text never matches
    std::optional<TokenId> unknown;
    bool byteFallback = false;
    bool singlePrecision = false;
};
std::unique_ptr<WordModel> makeUnigram(Vocabulary vocabulary, const UnigramOptions& options);

} // namespace lathe
