#pragma once

#include "base/json.h"
#include "text/tokenizer.h"

namespace lathe {

/// Checksums of a vocabulary, from which a single changed entry can be identified.
struct VocabularyDigest {
    TokenId size = 0;
    std::uint64_t sum = 0;         ///< of the entries' hashes
    std::uint64_t weightedSum = 0; ///< of each hash times its id

    static VocabularyDigest of(const Tokenizer& tokenizer);
    static VocabularyDigest fromJson(const Json& json);
    Json toJson() const;

    /// A sentence on how the tokenizer's vocabulary differs from the digest. Empty if it does not.
    Message changeIn(const Tokenizer& tokenizer) const;
};

} // namespace lathe
