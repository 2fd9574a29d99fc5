#pragma once

#include "nla/nla_config.h"
#include "text/tokenizer.h"

namespace lathe {

/// A tokenizer, with what Transformers reads from the files beside it.
struct LiveTokenizer {
    Tokenizer tokenizer;
    std::optional<TokenId> unknownId;
    bool hasChatTemplate = false;

    /// `path` is as for Tokenizer::load().
    explicit LiveTokenizer(const Path& path);
};

/// Checks the tokenizer against the sidecar: the marker's id, the unknown token, the marker's
/// neighbours and the critic's suffix. A check is left out if `config` lacks its values.
void checkNlaTokens(const NlaConfig& config, const LiveTokenizer& live, Checks& checks);

/// Checks that each critic prompt in a table's first `mostRows` rows (0 for all) ends with the
/// critic suffix.
void checkCriticPrompts(const NlaConfig& config, const Tokenizer& tokenizer, const Path& table,
                        std::int64_t mostRows, Checks& checks, const Progress& progress);

} // namespace lathe
