#pragma once

#include "base/data_rules.h"
#include "merges/pair_index.h"
#include "text/inspector.h"

namespace lathe {

inline constexpr const char* pairsFileName = "pairs.safetensors";
/// The model_type in the config.json of a model with learned merges.
inline constexpr const char* mergeModelType = "lathe-merges";

/// config.json of a model with learned merges.
struct MergeConfig {
    std::vector<std::string> languages;
    TokenId vocabulary = 0;
    std::int64_t dim = 128;
    std::int64_t rank = 32;
    std::int64_t buckets = 262'144;
    std::int64_t minCount = 1; ///< of a pair that may merge
    bool merging = true;
    bool residual = false; ///< a merged row is added to its two tokens' rows
    /// Version1 is a model of format version 1, which was trained with unknown tokens in the mean.
    DataRules rules = DataRules::Current;

    static MergeConfig read(const Path& folder);
    void write(const Path& folder) const;

    /// The index of a language, or nothing for "" and "auto". Throws InputError for an unknown one.
    std::optional<std::size_t> language(const std::string& name) const;
};

/// The base tokens of a sentence, and its language's index in MergeConfig::languages.
struct TokenizedSentence {
    TokenIds tokens;
    std::size_t language = 0;
};

/// The parts of a merge model that training never changes. Threads may share it.
struct MergeBase {
    MergeConfig config;
    std::shared_ptr<const Inspector> inspector; ///< of the base tokenizer
    PairIndex pairs;                            ///< the pairs that may merge
    std::vector<std::int32_t> pairCounts;       ///< in the training text, by pair and language
    std::vector<float> tokenOdds;               ///< log probabilities, by token and language
    bool skipsUnknown = true; ///< drop unknown tokens; read() sets it as in training

    /// Fills in `pairs`, `pairCounts` and `tokenOdds` from the training sentences.
    void count(const std::vector<TokenizedSentence>& sentences);

    /// Throws InputError for files that are damaged, or do not fit together.
    static MergeBase read(const Path& folder);
    /// Writes config.json and pairs.safetensors. The tokenizer is written by copyTokenizer().
    void write(const Path& folder) const;

    /// Tokenizes with the base tokenizer, and drops unknown tokens if skipsUnknown is set. Without
    /// a language, it picks the one in which the tokens are likeliest.
    TokenizedSentence tokenize(std::string_view text, std::optional<std::size_t> language) const;
};

/// Removes each unknown token, and the token of a lone space that sentencepiece puts before an
/// unknown word.
void removeUnknownTokens(TokenIds& tokens, const Inspector& inspector);

/// Copies a tokenizer's file, or the files of its folder, to where Tokenizer::load finds them.
void copyTokenizer(const Path& source, const Path& folder, DataRules rules);

} // namespace lathe
