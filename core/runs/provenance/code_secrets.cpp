#include "runs/provenance/code_secrets.h"

#include "base/name_words.h"
#include "base/secrets/secrets.h"
#include "base/strings.h"
#include "system/process.h"

#include <algorithm>
#include <regex>

namespace lathe {
namespace {

constexpr std::size_t shortestCodeSecret = 6;
constexpr std::size_t longestSearchedLine = 1000;

/// Such as input_ids or Paris.
bool isPlainWord(std::string_view value)
{
    constexpr std::size_t longestWord = 20;
    return value.size() <= longestWord && std::isalpha(static_cast<unsigned char>(value[0])) != 0 &&
           value.find_first_not_of("abcdefghijklmnopqrstuvwxyz_.,!?", 1) == value.npos;
}

/// Whether a value that has a secret's name can be one, and is no variable, token or placeholder.
bool isLiteralSecret(std::string_view line, std::string_view value, CodeKind kind)
{
    if (value.size() < shortestCodeSecret || value.find_first_of("<[$") == 0 ||
        value.find('{') != value.npos)
        return false;
    const auto start = static_cast<std::size_t>(value.data() - line.data());
    const std::string_view before = line.substr(start - std::min(start, longestSearchedLine),
                                                std::min(start, longestSearchedLine));
    // In machine learning, a "token" or a "pass" that is a plain word is seldom a credential.
    if (isPlainWord(value) && !containsAnyOf(before, {"passw", "secret", "://"}))
        return false;
    if (kind != CodeKind::Source)
        return true;
    return std::ranges::count(before, '"') % 2 == 1 || std::ranges::count(before, '\'') % 2 == 1 ||
           before.find('#') != before.npos;
}

/// A way to write a secret in code that a command line does not have.
struct SecretForm {
    std::regex pattern; ///< its last group is the value, and any other is the name
    bool isForSource = true;
    bool needsDigit = false; ///< since the value could well be a word of a list

    SecretForm(const std::string& text, bool forSource, bool withDigit = false)
        : pattern(text), isForSource(forSource), needsDigit(withDigit)
    {
    }
};

/// They are matched against a line with the one above it. A patch has a sign before each.
const std::vector<SecretForm>& secretForms()
{
    static const std::string literal = R"([rbu]?["']([^"'\s]+)["'])";
    static const std::string nextLine = R"([ \r]*\n[-+]?\s*)";
    static const std::vector<SecretForm> forms{
        // TOKEN: str = "...", and password = r"..."
        {R"(\b(\w+)\s*(?::[\w\[\], |.]+)?=\s*)" + literal, true},
        // TOKEN = ( with its value on the next line
        {R"(\b(\w+)\s*(?::[\w\[\], |.]+)?=\s*[(\\])" + nextLine + literal, true},
        // os.getenv("TOKEN", "..."), and add_argument("--token", default="...")
        {R"(\(\s*["']([\w.-]+)["'],\s*)" + literal + R"(\s*\))", true, true},
        {R"(["'](--[\w.-]+)["'],[^()]{0,200}\bdefault\s*=\s*)" + literal, true},
        // ${TOKEN:-...}
        {R"(\$\{(\w+):?[-=]["']?([^}"'\s]+))", true},
        // password = ... in an INI file, and password: > in YAML
        {R"((?:^|\n)[-+ \t]*([\w.-]+)[ \t]*=[ \t]+([^\s"']+)\s*$)", false},
        {R"(\b([\w.-]+):[ ]*[>|][-+]?)" + nextLine + R"((\S+)\s*$)", false},
        // A key of Weights & Biases, whose name says too little
        {R"((?:\bkey["']?\s*[=:]\s*["']?|wandb login (?:--\w+ )?)([0-9a-f]{40})\b)", true}};
    return forms;
}

/// Spares most lines the patterns, which are slow.
bool mayHoldSecret(std::string_view text)
{
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
        end = std::min(text.find_first_of(" \t\n\"'=:,(){}[]$", at), text.size());
        const std::string_view word = text.substr(at, end - at);
        if ((word.size() == 40 && word.find_first_not_of("0123456789abcdef") == word.npos) ||
            (containsAnyOf(word, {"key", "token", "secret", "pass", "pw", "auth", "credential"}) &&
             isSecretName(word.substr(word.starts_with('+') ? 1 : 0))))
            return true;
    }
    return false;
}

std::vector<std::string_view> secretsInOtherForms(std::string_view line, std::string_view above,
                                                  CodeKind kind)
{
    if (line.size() > longestSearchedLine)
        return {};
    const std::string text =
        std::string(above.size() > longestSearchedLine ? "" : above).append("\n").append(line);
    if (!mayHoldSecret(text))
        return {};
    const std::ptrdiff_t start = std::ssize(text) - std::ssize(line);
    std::vector<std::string_view> secrets;
    for (const SecretForm& form : secretForms()) {
        if (!form.isForSource && kind <= CodeKind::Shell)
            continue;
        for (std::sregex_iterator match(text.begin(), text.end(), form.pattern), end; match != end;
             ++match) {
            const std::size_t last = match->size() - 1;
            if (match->position(last) < start || (last > 1 && !isSecretName(match->str(1))))
                continue;
            const std::string_view value =
                line.substr(match->position(last) - start, match->length(last));
            if (canBeSecret(value) && isLiteralSecret(line, value, kind) &&
                (!form.needsDigit || value.find_first_of("0123456789") != value.npos))
                secrets.push_back(value);
        }
    }
    return secrets;
}

std::string lineWithoutSecrets(const std::string& line, std::string_view above, CodeKind kind,
                               const KnownSecrets& known)
{
    std::size_t from = line.size();
    std::size_t to = 0;
    const auto cover = [&](std::string_view secret) {
        const auto start = static_cast<std::size_t>(secret.data() - line.data());
        from = std::min(from, start);
        to = std::max(to, start + secret.size());
    };
    replaceSecretsInText(line, [&](std::string_view value) {
        if (isLiteralSecret(line, value, kind))
            cover(value);
        return std::string();
    });
    for (const std::string_view secret : secretsInOtherForms(line, above, kind))
        cover(secret);
    if (const std::string masked = known.masked(line); masked != line) {
        const auto start = std::ranges::mismatch(line, masked).in1;
        const auto end =
            std::mismatch(line.rbegin(), line.rend(), masked.rbegin(), masked.rend()).first.base();
        cover({start, std::max(start, end)});
    }
    return from >= to ? line : line.substr(0, from).append(codeSecretMarker).append(line, to);
}

} // namespace

std::string withoutCodeSecrets(std::string_view text, CodeKind kind, const KnownSecrets& known)
{
    std::vector<std::string> lines = splitAt(text, '\n');
    for (std::size_t i = lines.size(); i-- > 0;)
        lines[i] = lineWithoutSecrets(lines[i], i > 0 ? lines[i - 1] : "", kind, known);
    return joined(lines, "\n");
}

std::optional<std::string> withCodeSecrets(const std::string& stored, const std::string& present)
{
    if (stored.find(codeSecretMarker) == stored.npos)
        return stored;
    std::vector<std::string> lines = splitAt(stored, '\n');
    const std::vector<std::string> now = splitAt(present, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::size_t at = lines[i].find(codeSecretMarker);
        if (at == std::string::npos)
            continue;
        const std::string before = lines[i].substr(0, at);
        const std::string after = lines[i].substr(at + codeSecretMarker.size());
        const auto fits = [&](const std::string& line) {
            return line.size() > before.size() + after.size() && line.starts_with(before) &&
                   line.ends_with(after);
        };
        const bool isInPlace =
            i < now.size() && fits(now[i]) && (i == 0 || now[i - 1] == lines[i - 1]);
        if (!isInPlace && std::ranges::count_if(now, fits) != 1)
            return std::nullopt;
        lines[i] = isInPlace ? now[i] : *std::ranges::find_if(now, fits);
    }
    return joined(lines, "\n");
}

std::vector<std::string> secretsLeftOut(const std::string& stored, const std::string& whole)
{
    const std::vector<std::string> masked = splitAt(stored, '\n');
    const std::vector<std::string> lines = splitAt(whole, '\n');
    std::vector<std::string> secrets;
    for (std::size_t i = 0; i < std::min(masked.size(), lines.size()); ++i) {
        if (const std::size_t at = masked[i].find(codeSecretMarker); masked[i] != lines[i])
            secrets.push_back(
                lines[i].substr(at, lines[i].size() + codeSecretMarker.size() - masked[i].size()));
    }
    return secrets;
}

KnownSecrets withEnvironmentSecrets(std::vector<std::string> secrets)
{
    constexpr std::size_t shortestInEnvironment = 8;
    for (const auto& [name, value] : currentEnvironment()) {
        // A variable such as GOOGLE_APPLICATION_CREDENTIALS holds only a path.
        if (value.size() >= shortestInEnvironment && isSecretName(name) && !pathExists(value))
            secrets.push_back(value);
    }
    return KnownSecrets(secrets);
}

} // namespace lathe
