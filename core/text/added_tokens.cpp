#include "text/added_tokens.h"

#include "text/unicode.h"

namespace lathe {

void AddedTokenFinder::add(AddedToken token)
{
    if (token.text.empty())
        return;
    m_firstBytes.set(static_cast<unsigned char>(token.text[0]));
    m_tokens.push_back(std::move(token));
}

const AddedToken* AddedTokenFinder::tokenAt(std::string_view text, std::size_t at) const
{
    if (!m_firstBytes[static_cast<unsigned char>(text[at])])
        return nullptr;
    const AddedToken* longest = nullptr;
    for (const AddedToken& token : m_tokens) {
        if (text.substr(at).starts_with(token.text) &&
            (longest == nullptr || token.text.size() > longest->text.size()))
            longest = &token;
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
        if (token == nullptr) {
            ++at;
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
