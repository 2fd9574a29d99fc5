#include "tensors/hub.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "tensors/download.h"
#include "tensors/http.h"
#include "tensors/model_folder.h"

#include <algorithm>

namespace lathe {
namespace {

bool isHex(std::string_view text, std::size_t length)
{
    return text.size() == length &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

Path variableOr(const char* name, const Path& fallback)
{
    const std::string value = environmentVariable(name);
    return value.empty() ? fallback : resolvePath(value, ".");
}

Path hubHome()
{
    const Path cache = variableOr("XDG_CACHE_HOME", resolvePath("~/.cache", "."));
    return variableOr("HF_HOME", cache / "huggingface");
}

std::string hubToken()
{
    const Path file = variableOr("HF_TOKEN_PATH", hubHome() / "token");
    std::string token = environmentVariable("HF_TOKEN");
    if (token.empty() && std::filesystem::exists(file))
        token = readFile(file);
    return std::string(trimmed(token));
}

bool hubIsOffline()
{
    const std::string value = lowered(environmentVariable("HF_HUB_OFFLINE"));
    return value == "1" || value == "true" || value == "yes" || value == "on";
}

Path repositoryFolder(const std::string& name)
{
    return hubCacheFolder() / ("models--" + joined(splitAt(name, '/'), "--"));
}

bool hasFile(const Path& folder, const std::string& name)
{
    return std::filesystem::exists(folder / name);
}

bool holdsParts(const Path& folder, HubParts parts)
{
    const bool tokenizer = hasFile(folder, "tokenizer.json") || hasFile(folder, "vocab.txt") ||
                           hasFile(folder, "sentencepiece.bpe.model") ||
                           (hasFile(folder, "vocab.json") && hasFile(folder, "merges.txt"));
    if (parts == HubParts::Tokenizer || !tokenizer)
        return tokenizer;
    const std::vector<std::string> weights = weightFileNames(folder);
    return hasFile(folder, "config.json") && !weights.empty() &&
           std::ranges::all_of(weights, [&](const auto& name) { return hasFile(folder, name); });
}

/// Fills one snapshot of the cache from the hub.
class HubRepository {
public:
    HubRepository(std::string name, const std::string& revision, const Progress& progress)
        : m_name(std::move(name)), m_token(hubToken()), m_progress(progress)
    {
        const HttpResponse response = ask(revision, "config.json");
        m_snapshot.commit = response.header({"x-repo-commit"});
        if (response.status != 200 || !isHex(m_snapshot.commit, 40))
            throw InputError(inQuotes(m_name) + " is neither a folder nor a model that the hub " +
                             "serves at revision " + inQuotes(revision) + " (it answered " +
                             std::to_string(response.status) +
                             "). Check the name; a private or gated model needs HF_TOKEN.");
        m_snapshot.folder = repositoryFolder(m_name) / "snapshots" / m_snapshot.commit;
    }

    const HubSnapshot& snapshot() const { return m_snapshot; }

    /// False when the repository has no such file.
    bool fetch(const std::string& file) const
    {
        if (hasFile(m_snapshot.folder, file))
            return true;
        const HttpResponse response = ask(m_snapshot.commit, file);
        if (response.status == 404)
            return false;
        std::string checksum = response.header({"x-linked-etag", "etag"});
        std::erase_if(checksum, [](char c) { return c == '"' || c == 'W' || c == '/'; });
        const auto size = parseInteger(response.header({"x-linked-size", "content-length"}));
        const std::string url = urlOf(m_snapshot.commit, file);
        if (response.status != 200 || !size || *size < 0 ||
            !(isHex(checksum, 40) || isHex(checksum, 64)))
            throw InputError("Cannot fetch " + url + ": the server answered " +
                             std::to_string(response.status) + " without a size and a checksum.");

        const Path blobs = repositoryFolder(m_name) / "blobs";
        createFolders(blobs);
        createFolders(m_snapshot.folder);
        downloadFile({file, url, m_token, checksum, static_cast<std::uint64_t>(*size)},
                     blobs / checksum, m_progress);
        const Path link = m_snapshot.folder / file;
        std::error_code code;
        if (!hasFile(m_snapshot.folder, file)) {
            std::filesystem::remove(link, code); // a link whose blob was deleted
            std::filesystem::create_symlink("../../blobs/" + checksum, link, code);
        }
        if (!hasFile(m_snapshot.folder, file)) // a disk without links
            copyFile(blobs / checksum, link);
        return true;
    }

private:
    std::string urlOf(const std::string& revision, const std::string& file) const
    {
        std::string endpoint = environmentVariable("HF_ENDPOINT");
        endpoint = endpoint.empty() ? "https://huggingface.co" : endpoint;
        return endpoint + (endpoint.ends_with('/') ? "" : "/") + m_name + "/resolve/" +
               escapeForUrl(revision) + "/" + escapeForUrl(file);
    }

    HttpResponse ask(const std::string& revision, const std::string& file) const
    {
        m_progress.report({"Asking the hub for " + m_name});
        HttpResponse response = performRequest({urlOf(revision, file), m_token}, m_progress);
        if (response.status >= 500 || response.status == 429)
            throw NetworkError("Cannot fetch " + urlOf(revision, file) + ": the server answered " +
                               std::to_string(response.status) + ". Try again later.");
        return response;
    }

    std::string m_name;
    std::string m_token;
    const Progress& m_progress;
    HubSnapshot m_snapshot;
};

HubSnapshot downloadModel(const std::string& name, const std::string& revision, HubParts parts,
                          const Progress& progress)
{
    const HubRepository repository(name, revision, progress);
    const HubSnapshot& snapshot = repository.snapshot();
    if (!holdsParts(snapshot.folder, parts)) {
        repository.fetch("config.json");
        if (parts == HubParts::Model)
            EncoderConfig::read(snapshot.folder / "config.json");
        // Weights come last, so that a snapshot with weights has all the rest.
        for (const char* file : tokenizerFileNames)
            repository.fetch(file);
        if (parts == HubParts::Model && !repository.fetch(weightsFileName) &&
            repository.fetch(shardIndexFileName)) {
            for (const std::string& shard : weightFileNames(snapshot.folder))
                repository.fetch(shard);
        }
    }
    if (revision != snapshot.commit) {
        const Path reference = repositoryFolder(name) / "refs" / revision;
        if (!std::filesystem::exists(reference) || readFile(reference) != snapshot.commit) {
            createFolders(reference.parent_path());
            replaceFile(reference, snapshot.commit);
        }
    }
    return snapshot;
}

bool isHubPath(std::string_view text)
{
    constexpr std::string_view allowed =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    return std::ranges::all_of(splitAt(text, '/'), [&](const std::string& part) {
        return !part.empty() && part[0] != '.' && part[0] != '-' &&
               part.find_first_not_of(allowed) == std::string::npos;
    });
}

} // namespace

bool isHubName(std::string_view text)
{
    return isHubPath(text) && std::ranges::count(text, '/') <= 1;
}

Path hubCacheFolder()
{
    return variableOr("HF_HUB_CACHE", hubHome() / "hub");
}

std::optional<HubSnapshot> findCachedModel(const std::string& name, const std::string& revision,
                                           HubParts parts)
{
    if (!isHubName(name) || !isHubPath(revision))
        throw InputError(inQuotes(name + "@" + revision) + " is not a hub name and revision.");
    const Path repository = repositoryFolder(name);
    const Path reference = repository / "refs" / revision;
    const std::string commit(
        trimmed(std::filesystem::is_regular_file(reference) ? readFile(reference) : revision));
    const Path folder = repository / "snapshots" / commit;
    if (!isHex(commit, 40) || !holdsParts(folder, parts))
        return std::nullopt;
    return HubSnapshot{folder, commit};
}

HubSnapshot fetchModel(const std::string& name, const std::string& revision, HubParts parts,
                       const Progress& progress)
{
    const auto cached = findCachedModel(name, revision, parts);
    if (cached && (hubIsOffline() || cached->commit == revision))
        return *cached;
    if (hubIsOffline())
        throw InputError(inQuotes(name) + " is not a folder, it is not in the cache at " +
                         hubCacheFolder().string() + ", and HF_HUB_OFFLINE forbids a download.");
    try {
        return downloadModel(name, revision, parts, progress);
    } catch (const NetworkError&) {
        if (cached)
            return *cached;
        throw;
    }
}

} // namespace lathe
