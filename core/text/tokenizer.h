#pragma once

#include "base/data_rules.h"
#include "text/added_tokens.h"
#include "text/normalizers.h"
#include "text/pair_format.h"
#include "text/word_model.h"
#include "text/word_splitters.h"

#include <map>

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

    /// A model folder gives the ids of Transformers' AutoTokenizer. A tokenizer.json or a
    /// sentencepiece .model file is read by itself. Version1 goes by the folder's files and not by
    /// its tokenizer class, and always holds for a model whose sidecar has version 1.
    static Tokenizer load(const Path& path, DataRules rules = DataRules::Current);

    /// The token ids of UTF-8 text, without special tokens. `traces` gets how each word was split.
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

/// Whether a file is named like a sentencepiece model, such as spiece.model or tokenizer.model.v1.
bool isSentencePieceName(const Path& file);

/// The files of a model folder from which Tokenizer::load takes its ids; none if there are none.
std::vector<Path> tokenizerFiles(const Path& folder, DataRules rules = DataRules::Current);

/// The files, by name, that give another folder this one's tokenizer, both in Lathe and in
/// Transformers. Their tokenizer_config.json names the class, so they need no config.json.
std::map<std::string, std::string> portableTokenizerFiles(const Path& folder, DataRules rules);

} // namespace lathe
