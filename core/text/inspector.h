#pragma once

#include "base/message.h"
#include "text/tokenizer.h"

namespace lathe {

/// One entry of a vocabulary.
struct VocabularyEntry {
    TokenId id = 0;
    std::string piece;      ///< as the file spells it
    std::string text;       ///< with spaces as spaces and bytes as bytes, so not always UTF-8
    double score = noScore; ///< a unigram's log probability, or a BPE merge's rank
    bool isByte = false;    ///< one of the 256 that stand in for a missing character
};

/// How a text was tokenized. The pieces' offsets count the bytes of `text`.
struct Explanation {
    ModelKind kind = ModelKind::Other;
    std::string text; ///< the words as the model read them, but with spaces and bytes restored
    std::vector<Piece> tokens;
    std::vector<Piece> steps; ///< the WordTrace::steps of each word in turn
};

/// Lists a tokenizer's vocabulary and explains how it tokenizes a text. Threads may share it.
class Inspector {
public:
    explicit Inspector(Tokenizer tokenizer);

    const Tokenizer& tokenizer() const { return m_tokenizer; }
    ModelKind kind() const { return m_tokenizer.stages().model->kind(); }
    /// The name of the tokenizer's algorithm, such as "byte-level BPE".
    Message kindName() const;
    /// The vocabulary with the added tokens, sorted by id.
    const std::vector<VocabularyEntry>& entries() const { return m_entries; }
    /// The entry for `id`, or an empty entry for an id that the vocabulary skips.
    const VocabularyEntry& entry(TokenId id) const;

    Explanation explain(std::string_view text) const;

private:
    std::string restored(std::string_view word, std::vector<std::size_t>& offsets) const;
    void appendWord(const WordTrace& trace, Explanation& explanation) const;

    Tokenizer m_tokenizer;
    std::vector<VocabularyEntry> m_entries;
};

/// For each token of `own`, whether `other` has none over the same letters. Case, accents, width
/// and the white space around them do not count, since tokenizers normalise them in different ways.
std::vector<bool> disagreements(const Explanation& own, const Explanation& other);

} // namespace lathe
