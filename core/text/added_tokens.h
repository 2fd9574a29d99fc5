#pragma once

#include "text/vocabulary.h"

#include <bitset>
#include <functional>

namespace lathe {

/// A text, such as "[SEP]", that is always one token.
struct AddedToken {
    std::string text;
    TokenId id = 0;
    bool wholeWordOnly = false;
    bool absorbsLeftSpace = false;
    bool absorbsRightSpace = false;
    bool normalized = false; ///< found in the normalised text instead of the raw one
    bool special = false;
    bool foundInText = true; ///< if not, its text is cut into tokens like any other
};

/// Finds added tokens in text, leftmost and longest first.
class AddedTokenFinder {
public:
    void add(AddedToken token);

    /// Appends each added token's id to `ids`, and calls `onText` for the text between, in order.
    void split(std::string_view text, TokenIds& ids,
               const std::function<void(std::string_view)>& onText) const;

private:
    const AddedToken* tokenAt(std::string_view text, std::size_t at) const;

    std::vector<AddedToken> m_tokens;
    std::bitset<256> m_firstBytes;
};

} // namespace lathe
