#include "text/added_tokens.h"

#include "text/unicode.h"

#include <algorithm>

namespace lathe {

void AddedTokenFinder::add(AddedToken token)
{
    if (token.text.empty())
        return;
    m_firstBytes.set(static_cast<unsigned char>(token.text[0]));
    const auto place = std::ranges::lower_bound(m_tokens, token.text, {}, &AddedToken::text);
    if (place == m_tokens.end() || place->text != token.text)
        m_tokens.insert(place, std::move(token));
}

const AddedToken* AddedTokenFinder::tokenAt(std::string_view text, std::size_t at) const
{
    if (!m_firstBytes[static_cast<unsigned char>(text[at])])
        return nullptr;
    const AddedToken* longest = nullptr;
    // The tokens are sorted. If the last token <= `rest` is not a prefix of it, then any token that
    // is must be a prefix of what those two have in common.
    for (std::string_view rest = text.substr(at); longest == nullptr;) {
        const auto behind = std::upper_bound(
            m_tokens.begin(), m_tokens.end(), rest,
            [](std::string_view start, const AddedToken& token) { return start < token.text; });
        if (behind == m_tokens.begin())
            break;
        const AddedToken& last = behind[-1];
        const auto common = std::ranges::mismatch(rest, last.text);
        rest = std::string_view(rest.begin(), common.in1);
        longest = common.in2 == last.text.end() ? &last : nullptr;
    }
    if (longest == nullptr || !longest->wholeWordOnly)
        return longest;
    const std::string_view after = text.substr(at + longest->text.size());
    const bool inWord = (at > 0 && isWordCharacter(lastCharacter(text.substr(0, at)).code)) ||
                        (!after.empty() && isWordCharacter(firstCharacter(after).code));
    return inWord ? nullptr : longest;
}

void AddedTokenFinder::split(std::string_view text, TokenIds& ids,
                             const std::function<void(std::string_view)>& onText) const
{
    std::size_t done = 0;
    for (std::size_t at = 0; at < text.size() && !m_tokens.empty();) {
        const AddedToken* token = tokenAt(text, at);
        if (token == nullptr || !token->foundInText) {
            at += token == nullptr ? 1 : token->text.size();
            continue;
        }
        std::string_view before = text.substr(done, at - done);
        before = token->absorbsLeftSpace ? withoutTrailingSpace(before) : before;
        if (!before.empty())
            onText(before);
        ids.push_back(token->id);
        at += token->text.size();
        if (token->absorbsRightSpace)
            at = text.size() - withoutLeadingSpace(text.substr(at)).size();
        done = at;
    }
    if (done < text.size())
        onText(text.substr(done));
}

} // namespace lathe
