#include "runs/provenance/code_files.h"

#include "base/name_words.h"
#include "base/secrets/secrets.h"
#include "base/strings.h"
#include "system/process.h"

#include <algorithm>
#include <array>

namespace lathe {
namespace {

constexpr std::string_view codeSecretMarker = "***secret***";
constexpr std::size_t shortestCodeSecret = 6;

bool isSecretFileName(const std::string& name, const std::string& stem, const std::string& suffix)
{
    return name.starts_with(".env") || name.starts_with("id_rsa") ||
           name.starts_with("id_ed25519") ||
           isListed(name, ".netrc .pypirc .npmrc .pgpass .git-credentials kaggle.json") ||
           isListed(suffix, ".env .pem .key .p12 .pfx") ||
           isListed(stem, "secret secrets .secrets credentials");
}

/// Whether the file is in a folder into which training tools write their own YAML and JSON.
bool isAmongOutputs(const Path& file)
{
    const Path folder = file.parent_path();
    return std::any_of(folder.begin(), folder.end(), [](const Path& part) {
        return part.native().starts_with("checkpoint") ||
               isListed(part.native(), "runs logs lightning_logs mlruns wandb out output outputs "
                                       "multirun results trainer_output");
    });
}

/// Whether a value that has a secret's name can be one, and is no variable, token or placeholder.
bool isLiteralSecret(std::string_view line, std::string_view value, CodeKind kind)
{
    if (value.size() < shortestCodeSecret || value.find_first_of("<[$") == 0 ||
        value.find('{') != value.npos)
        return false;
    const std::string_view before =
        line.substr(0, static_cast<std::size_t>(value.data() - line.data()));
    const bool isInString =
        std::ranges::count(before, '"') % 2 == 1 || std::ranges::count(before, '\'') % 2 == 1;
    return kind != CodeKind::Source || isInString || before.find('#') != before.npos;
}

/// A key of Weights & Biases, as in wandb.login(key="..."), whose name alone says too little.
std::string_view hexKeyIn(std::string_view line)
{
    constexpr std::size_t keyLength = 40;
    const std::size_t quote = line.find_first_of("\"'", line.find("key"));
    const std::string_view key = quote == line.npos ? "" : line.substr(quote + 1, keyLength);
    return key.size() == keyLength && key.find_first_not_of("0123456789abcdef") == key.npos
               ? key
               : std::string_view();
}

std::string lineWithoutSecrets(const std::string& line, CodeKind kind, const KnownSecrets& known)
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
    if (const std::string_view key = hexKeyIn(line); !key.empty())
        cover(key);
    if (const std::string masked = known.masked(line); masked != line) {
        const auto start = std::ranges::mismatch(line, masked).in1;
        const auto end =
            std::mismatch(line.rbegin(), line.rend(), masked.rbegin(), masked.rend()).first.base();
        cover({start, std::max(start, end)});
    }
    return from >= to ? line : line.substr(0, from).append(codeSecretMarker).append(line, to);
}

} // namespace

CodeKind codeKindOf(const Path& file)
{
    const std::string name = lowered(file.filename().native());
    const std::string stem = lowered(file.stem().native());
    const std::string suffix = lowered(file.extension().native());
    if (isSecretFileName(name, stem, suffix))
        return CodeKind::Secret;
    if (isListed(suffix, ".sh .bash .zsh .sbatch .slurm") || name == "makefile")
        return CodeKind::Shell;
    if (isListed(suffix, ".py .pyx .pyi .r .jl .lua .js .ts .pl .rb .m "
                         ".c .cc .cpp .cu .cuh .h .hpp .rs .go .java .sql"))
        return CodeKind::Source;
    if (isSecretName(stem))
        return CodeKind::Secret;
    const std::string path = lowered(file.native());
    const bool namesSettings =
        std::ranges::any_of(std::array{"conf", "cfg", "param", "setting", "option", "args"},
                            [&](const char* word) { return path.find(word) != path.npos; });
    return !isAmongOutputs(file) && (isListed(suffix, ".yaml .yml .toml .cfg .ini .gin .jsonnet") ||
                                     (suffix == ".json" && namesSettings))
               ? CodeKind::Configuration
               : CodeKind::Other;
}

bool isStorableCode(std::string_view content)
{
    return content.find('\0') == content.npos && content.find("PRIVATE KEY-----") == content.npos;
}

std::string withoutCodeSecrets(std::string_view text, CodeKind kind, const KnownSecrets& known)
{
    std::vector<std::string> lines = splitAt(text, '\n');
    for (std::string& line : lines)
        line = lineWithoutSecrets(line, kind, known);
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
