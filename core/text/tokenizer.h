#pragma once

#include "text/added_tokens.h"
#include "text/normalizers.h"
#include "text/pair_format.h"
#include "text/word_model.h"
#include "text/word_splitters.h"

namespace lathe {

/// The stages of a tokenizer, in the order in which they run.
struct TokenizerStages {
    std::vector<AddedToken> addedTokens;
    std::vector<Normalizer> normalizers;
    std::vector<WordSplitter> splitters;
    std::unique_ptr<WordModel> model;
    PairFormat pairFormat;
    bool byteLevel = false; ///< a splitter writes each byte as one printable character
};

/// Turns text into the ids that Hugging Face's tokenizers give. Threads may share it.
class Tokenizer {
public:
    explicit Tokenizer(TokenizerStages stages);

    /// From a model folder, a tokenizer.json, or a sentencepiece .model file.
    static Tokenizer load(const Path& path);

    /// The text must be UTF-8. No special tokens are added.
    TokenIds encode(std::string_view text, std::vector<WordTrace>* traces = nullptr) const;

    const TokenizerStages& stages() const { return m_stages; }
    const PairFormat& pairFormat() const { return m_stages.pairFormat; }
    std::optional<TokenId> unknownId() const { return m_stages.model->unknownId(); }
    /// One more than the highest id.
    TokenId vocabularySize() const;

private:
    std::string normalize(std::string_view text) const;
    void encodeWords(std::string_view text, TokenIds& ids, std::vector<WordTrace>* traces) const;

    TokenizerStages m_stages;
    AddedTokenFinder m_rawTokens;
    AddedTokenFinder m_normalizedTokens;
};

/// Such as spiece.model, or tokenizer.model.v1.
bool isSentencePieceName(const Path& file);

/// The files of a model folder from which Tokenizer::load takes its ids; none if there are none.
std::vector<Path> tokenizerFiles(const Path& folder);

} // namespace lathe
