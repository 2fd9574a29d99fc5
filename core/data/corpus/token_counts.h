#pragma once

#include "base/json.h"
#include "base/progress.h"
#include "data/corpus/text_source.h"
#include "text/inspector.h"

#include <map>

namespace lathe {

/// Statistics of a tokenizer's output over many sentences, without special tokens.
struct TokenCounts {
    std::int64_t sentences = 0;
    std::int64_t characters = 0;
    std::int64_t tokens = 0;
    std::int64_t unknownTokens = 0;
    std::int64_t byteTokens = 0; ///< fallback bytes, and pieces that hold part of a character
    std::map<std::int64_t, std::int64_t> lengths; ///< how many sentences have that many tokens

    TokenCounts& operator+=(const TokenCounts& other);

    /// Characters divided by tokens. Like fractionOfTokens(), it is 0 when there are no tokens.
    double charactersPerToken() const;
    double fractionOfTokens(std::int64_t count) const;
    /// The smallest length in tokens that `percent` of the sentences do not exceed.
    std::int64_t lengthPercentile(int percent) const;

    /// The counts as JSON, with the field names of a tokenizer's stats.json.
    Json metrics() const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TokenCounts, sentences, characters, tokens, unknownTokens,
                                   byteTokens, lengths)

/// Tokenizes sentences and adds them to a TokenCounts. Threads may share one counter.
class TokenCounter {
public:
    /// `inspector` must outlive the counter.
    explicit TokenCounter(const Inspector& inspector);

    TokenIds count(std::string_view sentence, TokenCounts& counts) const;

private:
    const Tokenizer& m_tokenizer;
    std::vector<bool> m_isByte; ///< indexed by token id
};

/// Counts the tokens of each non-blank line of a text file, or of a table's text column.
TokenCounts countTokensOfFile(const Inspector& inspector, const TextSource& source,
                              const Progress& progress);

} // namespace lathe
