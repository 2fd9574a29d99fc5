#pragma once

#include "base/json.h"
#include "text/added_tokens.h"

#include <array>
#include <map>

namespace lathe {

/// The keys of tokenizer_config.json for the special tokens that every class knows.
inline constexpr std::array specialTokenKeys{"bos_token", "eos_token", "unk_token", "sep_token",
                                             "pad_token", "cls_token", "mask_token"};

/// The added and special tokens that a model folder declares, gathered as Transformers does it.
/// Throws FormatFault for a malformed token.
class DeclaredTokens {
public:
    /// `settings` is the tokenizer_config.json, `defaults` holds the tokenizer class's special
    /// tokens under the same keys, and `inJson` the added tokens of the tokenizer.json.
    DeclaredTokens(const Path& folder, Json settings, const Json& defaults,
                   const std::vector<AddedToken>& inJson);

    /// The text of a special token such as "cls_token", or "".
    std::string special(const std::string& key) const;

    /// `tokens`, which a tokenizer already has, followed by the declared ones. A token keeps the id
    /// that it has in `tokens` or in the vocabulary, and any other takes the next free one,
    /// whatever id the files give it.
    std::vector<AddedToken> addTo(const std::vector<AddedToken>& tokens,
                                  const Vocabulary& vocabulary) const;

    /// The additional_special_tokens of special_tokens_map.json, which some classes change. They
    /// count only when tokenizer_config.json has no such list.
    std::vector<Json>& olderExtraTokens() { return m_olderExtra; }

    /// Drops all options of the special tokens, such as lstrip.
    void makeSpecialTokensPlain() { m_plainSpecials = true; }

private:
    void readOlderFiles(const Path& folder, Json& settings, const std::vector<AddedToken>& inJson);
    void readSpecialTokens(const Json& settings, const Json& defaults);

    std::map<std::int64_t, Json> m_numbered; ///< by the id that the files give
    std::vector<std::pair<std::string, Json>> m_named;
    std::optional<std::vector<Json>> m_extra;
    std::vector<Json> m_olderExtra;
    bool m_splitSpecials = false;
    bool m_plainSpecials = false;
};

/// A token as an entry of added_tokens_decoder in tokenizer_config.json.
Json addedTokenSettings(const AddedToken& token);

} // namespace lathe
