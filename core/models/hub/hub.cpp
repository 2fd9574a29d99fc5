#include "models/hub/hub.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "models/architectures/model_folder.h"
#include "models/architectures/sentence_modules.h"
#include "models/hub/download.h"
#include "models/hub/http.h"
#include "models/hub/hub_cache.h"
#include "system/missing_dependency.h"

#include <algorithm>

namespace lathe {
namespace {

/// The first of two variables that is set; the second is the older name.
std::string eitherVariable(const char* name, const char* olderName)
{
    const std::string value = environmentVariable(name);
    return value.empty() ? environmentVariable(olderName) : value;
}

bool meansTrue(const std::string& text)
{
    const std::string value = lowered(text);
    return value == "1" || value == "true" || value == "yes" || value == "on";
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
    if (meansTrue(environmentVariable("HF_HUB_DISABLE_IMPLICIT_TOKEN")))
        return {};
    const Path file = variableOr("HF_TOKEN_PATH", hubHome() / "token");
    std::string token(trimmed(eitherVariable("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN")));
    if (token.empty() && std::filesystem::exists(file))
        token = trimmed(readFile(file));
    std::erase_if(token, [](char c) { return c == '\r' || c == '\n'; });
    return token;
}

std::string hubEndpoint()
{
    const std::string endpoint = environmentVariable("HF_ENDPOINT");
    return endpoint.empty() ? "https://huggingface.co" : endpoint;
}

/// Exists after a server has waited for the hub in vain, so that its next launches and their
/// workers take a cached model without waiting again. Hugging Face's tools skip that folder.
Path silenceMark()
{
    return hubCacheFolder() / ".locks" /
           ("lathe-silent-" + escapeForUrl(hubEndpoint()).substr(0, 200));
}

bool hubWasSilentLately()
{
    constexpr double secondsOfADay = 24 * 3600;
    return wallTime() - FileStamp::of(silenceMark()).seconds() < secondsOfADay;
}

void recordHubSilence()
{
    try {
        createFolders(silenceMark().parent_path());
        replaceFile(silenceMark(), "", Sync::No);
    } catch (const Error&) {
        return; // a read-only cache
    }
}

/// Asks the hub about one repository, and fills the cache from it.
class HubRepository {
public:
    HubRepository(std::string name, std::string token, const Progress& progress)
        : m_name(std::move(name)), m_token(std::move(token)), m_progress(progress)
    {
    }

    /// The commit that a revision stands for. Throws NetworkError when the hub does not say.
    std::string resolve(const std::string& revision, int retries)
    {
        // The hub names the commit even with a 404. A mirror may do so only for a file that exists.
        std::vector<std::string> files{"config.json"};
        files.insert(files.end(), tokenizerFileNames.begin(), tokenizerFileNames.end());
        long status = 404;
        for (std::size_t i = 0; i < files.size() && status == 404; ++i) {
            const HttpResponse response = ask(revision, files[i], retries);
            status = response.status;
            std::string commit = response.header({"x-repo-commit"});
            if ((status == 200 || status == 404) && isHexName(commit, 40))
                return commit;
        }
        if (status == 401 && !m_token.empty())
            throw NetworkError(msg("The hub refused the token for %1 (it answered 401). Check the "
                                   "name, and that HF_TOKEN or the saved login has not expired.",
                                   inQuotes(m_name)));
        throw NetworkError(
            msg("%1 is neither a folder nor a model that the hub serves at revision %2 (it "
                "answered %3). Check the name; a private or gated model needs HF_TOKEN.",
                inQuotes(m_name), inQuotes(revision), status));
    }

    /// Downloads one file into the snapshot. Returns false when the repository has no such file.
    bool fetch(const CachedSnapshot& snapshot, const std::string& file)
    {
        if (snapshot.has(file) || snapshot.isAbsent(file))
            return snapshot.has(file);
        const HttpResponse response = ask(snapshot.commit(), file, usualRetries);
        if (response.status == 404) {
            snapshot.recordAbsent(file);
            return false;
        }
        std::string checksum = response.header({"x-linked-etag", "etag"});
        std::erase_if(checksum, [](char c) { return c == '"' || c == 'W' || c == '/'; });
        RemoteFile remote{file, urlOf(snapshot.commit(), file), m_token, checksum};
        if (response.status != 200 || !(isHexName(checksum, 40) || isHexName(checksum, 64)))
            throw InputError(
                msg("Cannot fetch %1: the server answered %2 without a size and a checksum.",
                    remote.url, response.status));
        if (const auto size = parseInteger(response.header({"x-linked-size", "content-length"}));
            size && *size >= 0)
            remote.size = static_cast<std::uint64_t>(*size);
        createFolders(snapshot.blobs());
        downloadFile(remote, snapshot.blobs() / checksum, m_progress);
        snapshot.link(file, checksum);
        return true;
    }

    void fetchParts(const CachedSnapshot& snapshot, HubParts parts)
    {
        if (!fetch(snapshot, "config.json") && parts != HubParts::Tokenizer)
            throw InputError(msg("%1 has no config.json, so it holds no model.", inQuotes(m_name)));
        if (parts != HubParts::Tokenizer)
            EncoderConfig::read(snapshot.folder() / "config.json");
        for (const char* file : tokenizerFileNames)
            fetch(snapshot, file);
        if (!snapshot.hasVocabulary())
            fetch(snapshot, "tokenizer.model");
        if (parts != HubParts::Tokenizer && !fetch(snapshot, weightsFileName) &&
            fetch(snapshot, shardIndexFileName)) {
            for (const std::string& shard : weightFileNames(snapshot.folder()))
                fetch(snapshot, shard);
        }
        if (parts != HubParts::Tokenizer && fetch(snapshot, SentenceModules::listName)) {
            for (const std::string& file : SentenceModules::fileNames(snapshot.folder()))
                fetch(snapshot, file);
        }
    }

    /// Throws unless the hub serves each of these files to this object's token.
    void requireAccess(const CachedSnapshot& snapshot, const std::vector<std::string>& files)
    {
        for (const std::string& file : files) {
            if (const long status = ask(snapshot.commit(), file, usualRetries).status;
                status != 200)
                throw NetworkError(msg("Cannot fetch %1: the server answered %2.",
                                       urlOf(snapshot.commit(), file), status));
        }
    }

private:
    std::string urlOf(const std::string& revision, const std::string& file) const
    {
        const std::string endpoint = hubEndpoint();
        return endpoint + (endpoint.ends_with('/') ? "" : "/") + m_name + "/resolve/" +
               escapeForUrl(revision) + "/" + replaced(escapeForUrl(file), "%2F", "/");
    }

    /// Requests a file's headers. Falls back to GET, since some mirrors refuse a HEAD or leave the
    /// hub's headers out of its response.
    HttpResponse ask(const std::string& revision, const std::string& file, int retries)
    {
        m_progress.report({msg("Asking the hub for %1", m_name)});
        HttpRequest request{.url = urlOf(revision, file),
                            .bearerToken = m_token,
                            .avoidsHead = m_needsGet,
                            .retries = retries,
                            .isImpatient = MissingDependencies::areCollected()};
        HttpResponse response = performRequest(request, m_progress);
        const bool fromHub = !response.header({"x-repo-commit", "x-error-code"}).empty();
        m_answersHead = m_answersHead || (fromHub && !m_needsGet && response.status == 200);
        const bool settled =
            response.status == 404 ? fromHub || m_answersHead : fromHub && response.status == 200;
        if (!settled && !m_needsGet && !response.isTemporaryFailure() && response.status != 401) {
            request.avoidsHead = true;
            response = performRequest(request, m_progress);
            m_needsGet = response.status == 200;
        }
        if (response.isTemporaryFailure())
            throw NetworkError(msg("Cannot fetch %1: the server answered %2. Try again later.",
                                   request.url, response.status));
        return response;
    }

    std::string m_name;
    std::string m_token;
    const Progress& m_progress;
    bool m_answersHead = false;
    bool m_needsGet = false;
};

HubSnapshot downloadModel(const std::string& name, const std::string& revision, HubParts parts,
                          const Progress& progress, DataRules rules, bool isCached)
{
    HubRepository repository(name, hubToken(), progress);
    // A cached model is used at once when the hub is busy, so there are no retries for it.
    const CachedSnapshot snapshot(name, repository.resolve(revision, isCached ? 0 : usualRetries));
    std::error_code ignored;
    std::filesystem::remove(silenceMark(), ignored);
    const bool usable = snapshot.missingFiles(parts, rules).empty();
    try {
        if (!usable || rules == DataRules::Current)
            repository.fetchParts(snapshot, parts);
    } catch (const Error&) {
        // A read-only shared cache cannot even record an absent file, yet a usable snapshot will
        // do.
        progress.throwIfStopped();
        if (!usable)
            throw;
    }
    snapshot.recordRevision(revision);
    return snapshot.location();
}

/// Downloads what the cache lacks, or falls back on `cached`.
HubSnapshot refreshModel(const std::string& name, const std::string& revision, HubParts parts,
                         const Progress& progress, DataRules rules,
                         const std::optional<HubSnapshot>& cached)
{
    const auto partial = CachedSnapshot::find(name, revision);
    const auto missing = [&] {
        return partial && pathExists(partial->folder())
                   ? joined(partial->missingFiles(parts, rules), ", ")
                   : "";
    };
    if (hubIsOffline()) {
        const std::string variable = environmentVariable("HF_HUB_OFFLINE").empty()
                                         ? "TRANSFORMERS_OFFLINE"
                                         : "HF_HUB_OFFLINE";
        if (!missing().empty())
            throw InputError(msg(
                "The cache at %1 has only a part of %2. It lacks %3, and %4 forbids a download.",
                hubCacheFolder(), inQuotes(name), missing(), variable));
        throw InputError(
            msg("%1 is not a folder, it is not in the cache at %2, and %3 forbids a download.",
                inQuotes(name), hubCacheFolder(), variable));
    }
    const Stopwatch waited;
    try {
        return downloadModel(name, revision, parts, progress, rules, cached.has_value());
    } catch (const NetworkError& error) {
        if (MissingDependencies::areCollected() && waited.seconds() > 3)
            recordHubSilence();
        if (cached)
            return *cached;
        if (missing().empty())
            throw;
        throw NetworkError(msg("%1 The cache lacks %2.", error.message(), missing()));
    }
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

void requireHubName(const std::string& name, const std::string& revision)
{
    if (!isHubName(name) || !isHubPath(revision))
        throw InputError(
            msg("%1 is not a hub name and revision.", inQuotes(name + "@" + revision)));
}

Path hubCacheFolder()
{
    return variableOr("HF_HUB_CACHE", variableOr("HUGGINGFACE_HUB_CACHE", hubHome() / "hub"));
}

bool hubIsOffline()
{
    return meansTrue(eitherVariable("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"));
}

std::optional<HubSnapshot> findCachedModel(const std::string& name, const std::string& revision,
                                           HubParts parts, DataRules rules)
{
    requireHubName(name, revision);
    const auto snapshot = CachedSnapshot::find(name, revision);
    if (!snapshot || !snapshot->missingFiles(parts, rules).empty())
        return std::nullopt;
    return snapshot->location();
}

HubSnapshot fetchModel(const std::string& name, const std::string& revision, HubParts parts,
                       const Progress& progress, DataRules rules)
{
    const auto cached = findCachedModel(name, revision, parts, rules);
    if (cached && (hubIsOffline() || cached->commit == revision || hubWasSilentLately()))
        return *cached;
    try {
        return refreshModel(name, revision, parts, progress, rules, cached);
    } catch (const InputError&) {
        using enum Dependency::Kind;
        MissingDependencies::add(
            {parts != HubParts::Tokenizer ? HubModel : HubTokenizer, name, revision});
        throw;
    }
}

HubSnapshot fetchPublicModel(const std::string& name, const std::string& revision, HubParts parts,
                             const Progress& progress)
{
    requireHubName(name, revision);
    if (hubIsOffline())
        throw InputError(msg("HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids asking the hub."));
    HubRepository repository(name, "", progress);
    const CachedSnapshot snapshot(name, repository.resolve(revision, usualRetries));
    repository.fetchParts(snapshot, parts);
    repository.requireAccess(snapshot, snapshot.presentFiles(parts));
    return snapshot.location();
}

} // namespace lathe
