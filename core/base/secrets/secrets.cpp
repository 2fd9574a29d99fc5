#include "base/secrets/secrets.h"

#include "base/name_words.h"
#include "base/strings.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::string_view secretNameLetters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
constexpr std::string_view secretValueEnds = " \t\r\n\"'";
constexpr std::size_t longestUrlStart = 256;
/// A URL's user name without a password is a token if it is this long.
constexpr std::size_t shortestBareToken = 16;

// The finders below return a view into the text, which is empty where there is no secret.

std::string_view upToAny(std::string_view text, std::string_view ends)
{
    return text.substr(0, text.find_first_of(ends));
}

std::string_view behindAll(std::string_view text, std::string_view skipped)
{
    return text.substr(std::min(text.find_first_not_of(skipped), text.size()));
}

bool isServiceToken(std::string_view word)
{
    const bool isMixed = std::ranges::any_of(word, [](char letter) {
        return (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
    });
    const auto hasShape = [&](std::string_view prefix, std::string_view never) {
        return word.starts_with(prefix) && word.size() >= prefix.size() + 30 &&
               word.find_first_of(never, prefix.size()) == word.npos;
    };
    return isMixed &&
           (hasShape("hf_", "_.-") || hasShape("ghp_", "_.-") || hasShape("github_pat_", ".-") ||
            hasShape("sk-", ".") || hasShape("xoxb-", "._") || hasShape("glpat-", ""));
}

/// The password or token in a URL's authority. `rest` is the URL after "://".
std::string_view passwordInUrl(std::string_view rest)
{
    std::string_view authority = upToAny(rest, "/ \t\r\n\"");
    const std::size_t colon = authority.find(':');
    // What follows the colon is no port, so it is a password with a slash in it.
    if (authority.find('@') == authority.npos && colon != authority.npos &&
        authority.find_first_not_of("0123456789", colon + 1) != authority.npos &&
        authority.find_first_of("{[") == authority.npos)
        authority = upToAny(rest.substr(0, longestUrlStart), " \t\r\n\"");
    const std::size_t at = authority.rfind('@');
    if (at == authority.npos)
        return {};
    if (colon < at)
        return authority.substr(colon + 1, at - colon - 1);
    return at >= shortestBareToken ? authority.substr(0, at) : std::string_view();
}

std::string_view valueAtStartOf(std::string_view text)
{
    if (text.starts_with('"') || text.starts_with('\'')) {
        std::size_t end = 1;
        while (end < text.size() && text[end] != text.front())
            end += text[end] == '\\' ? 2 : 1;
        // In print("token:", token), that quote closes a string literal.
        return text.find_first_of(",) ") == 1 ? std::string_view() : text.substr(1, end - 1);
    }
    if (const std::string_view scheme = upToAny(text.substr(0, 7), " ");
        scheme.size() < text.size() && isListed(lowered(scheme), "bearer basic token"))
        text.remove_prefix(scheme.size() + 1);
    // A separator belongs to the value, unless another setting or nothing follows it.
    for (std::size_t at = 0; (at = text.find_first_of(" \t\r\n\"',;&", at)) != text.npos; ++at) {
        const std::string_view next = text.substr(at + 1);
        if (secretValueEnds.find(text[at]) != text.npos || next.empty() ||
            next.substr(0, 1).find_first_of(secretValueEnds) == 0 ||
            behindAll(next, secretNameLetters).starts_with('='))
            return text.substr(0, at);
    }
    return text;
}

/// The secret that is given under `name`, if any. `before` is the character before `name`, and
/// `rest` is the text after it.
std::string_view secretBehindName(char before, std::string_view name, std::string_view rest)
{
    if (rest.starts_with("://"))
        return passwordInUrl(rest.substr(3));
    const std::string_view sign = behindAll(rest, "\"'] ");
    const bool isAssigned = sign.starts_with('=') || sign.starts_with(':');
    const bool isQuery =
        (before == '?' || before == '&') &&
        (isListed(lowered(name), "key sig signature") || name.ends_with("-Signature"));
    if ((!isAssigned && !name.starts_with('-')) || sign.starts_with("==") ||
        (!isQuery && !isSecretName(name)))
        return {};
    if (isAssigned) {
        const std::string_view value = behindAll(sign.substr(1), " ");
        // "TOKEN= program" sets nothing, and "token = x" is a line of code.
        const bool isLoose = sign.starts_with("= ") && value.find_first_of("\"'") != 0;
        return isLoose ? std::string_view() : valueAtStartOf(value);
    }
    // A flag, perhaps in a printed list: ['--token', 'x'].
    const std::string_view gap = rest.substr(rest.find_first_of("\"'") == 0 ? 1 : 0);
    const std::string_view value = behindAll(gap, ", \t");
    return value.size() == gap.size() || value.starts_with('-') ? std::string_view()
                                                                : valueAtStartOf(value);
}

bool isBareName(std::string_view word)
{
    return !word.empty() && behindAll(word, secretNameLetters).empty();
}

/// The offset in a command's argument of a secret that runs to the argument's end, or npos.
std::size_t secretStartIn(std::string_view word, std::string_view previous)
{
    if (previous.starts_with('-') && isBareName(previous) && isSecretName(previous) &&
        !word.starts_with("--"))
        return 0;
    if ((previous == "-u" || previous == "--user") && word.find("://") == word.npos &&
        word.find(':') != word.npos && isBareName(upToAny(word, ":@")))
        return word.find(':') + 1;
    const bool isScript = previous.starts_with('-') && !previous.starts_with("--") &&
                          previous.ends_with('c'); // as in sh -c
    const std::string_view name = upToAny(word, "=");
    return !isScript && name.size() < word.size() && isBareName(name) && isSecretName(name)
               ? name.size() + 1
               : word.npos;
}

std::string maskOfSecret(std::string_view)
{
    return std::string(secretMask);
}

} // namespace

std::string replaceSecretsInText(std::string_view text, const SecretReplacer& replace)
{
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = 0; (at = text.find_first_of(secretNameLetters, at)) != text.npos;) {
        const std::string_view rest = behindAll(text.substr(at), secretNameLetters);
        const std::string_view name = text.substr(at, text.size() - at - rest.size());
        const std::string_view secret =
            isServiceToken(name) ? name : secretBehindName(at > 0 ? text[at - 1] : ' ', name, rest);
        at += name.size();
        if (!canBeSecret(secret))
            continue;
        const auto start = static_cast<std::size_t>(secret.data() - text.data());
        result.append(text.substr(copied, start - copied)).append(replace(secret));
        at = copied = start + secret.size();
    }
    return result.append(text.substr(copied));
}

std::vector<std::string> replaceSecretsInWords(std::vector<std::string> words,
                                               const SecretReplacer& replace)
{
    std::string previous;
    for (std::string& word : words) {
        const std::size_t start = secretStartIn(word, previous);
        previous = word;
        if (start == word.npos)
            word = replaceSecretsInText(previous, replace);
        else if (canBeSecret(previous.substr(start)))
            word.replace(start, word.npos, replace(previous.substr(start)));
    }
    return words;
}

std::string maskedText(std::string_view text)
{
    return replaceSecretsInText(text, maskOfSecret);
}

Json maskedValue(std::string_view name, const Json& value)
{
    if (value.is_null() || value.is_boolean())
        return value;
    if (!value.is_object() && isSecretName(name))
        return value.is_string() && !canBeSecret(value.get<std::string>()) ? value
                                                                           : Json(secretMask);
    if (value.is_string())
        return maskedText(value.get<std::string>());
    if (value.is_array() && std::ranges::all_of(value, &Json::is_string))
        return replaceSecretsInWords(value.get<std::vector<std::string>>(), maskOfSecret);
    Json masked = value;
    if (masked.is_structured()) {
        for (const auto& item : masked.items())
            item.value() = maskedValue(value.is_object() ? item.key() : "", item.value());
    }
    return masked;
}

} // namespace lathe
