#include "models/hub/hub_cache.h"

#include "base/strings.h"
#include "models/architectures/model_folder.h"
#include "models/architectures/sentence_modules.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

Path repositoryFolder(const std::string& name)
{
    return hubCacheFolder() / ("models--" + joined(splitAt(name, '/'), "--"));
}

} // namespace

bool isHexName(std::string_view text, std::size_t length)
{
    return text.size() == length &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

CachedSnapshot::CachedSnapshot(const std::string& name, std::string commit)
    : m_repository(repositoryFolder(name)), m_commit(std::move(commit))
{
    Json tree = readJsonIfWhole(m_repository / "trees" / (m_commit + ".json"));
    if (tree.is_object() && tree["format_version"] == 1)
        m_listing = std::move(tree["files"]);
}

std::optional<CachedSnapshot> CachedSnapshot::find(const std::string& name,
                                                   const std::string& revision)
{
    const Path reference = repositoryFolder(name) / "refs" / revision;
    const std::string commit(
        trimmed(std::filesystem::is_regular_file(reference) ? readFile(reference) : revision));
    return isHexName(commit, 40) ? std::optional(CachedSnapshot(name, commit)) : std::nullopt;
}

bool CachedSnapshot::has(const std::string& file) const
{
    return std::filesystem::exists(folder() / file);
}

bool CachedSnapshot::isAbsent(const std::string& file) const
{
    if (has(file))
        return false;
    return m_listing.is_object() ? !m_listing.contains(file)
                                 : pathExists(m_repository / ".no_exist" / m_commit / file);
}

void CachedSnapshot::recordAbsent(const std::string& file) const
{
    const Path marker = m_repository / ".no_exist" / m_commit / file;
    createFolders(marker.parent_path());
    File::openToAppend(marker);
}

void CachedSnapshot::recordRevision(const std::string& revision) const
{
    const Path reference = m_repository / "refs" / revision;
    if (revision == m_commit ||
        (std::filesystem::exists(reference) && readFile(reference) == m_commit))
        return;
    createFolders(reference.parent_path());
    replaceFile(reference, m_commit);
}

void CachedSnapshot::link(const std::string& file, const std::string& checksum) const
{
    createFolders((folder() / file).parent_path());
    std::error_code code;
    if (!has(file)) {
        std::filesystem::remove(folder() / file, code); // a link whose blob was deleted
        std::filesystem::create_symlink(
            (blobs() / checksum).lexically_relative((folder() / file).parent_path()),
            folder() / file, code);
    }
    if (!has(file)) // a disk without links
        copyFile(blobs() / checksum, folder() / file);
}

bool CachedSnapshot::hasVocabulary() const
{
    return has("tokenizer.json") || has("vocab.txt") || has("sentencepiece.bpe.model") ||
           has("spm.model") || has("tokenizer.model") || (has("vocab.json") && has("merges.txt"));
}

/// The settings files that can change token ids, given the files already cached. The legacy files
/// of added tokens only repeat what tokenizer.json or added_tokens_decoder says.
std::vector<std::string> CachedSnapshot::settingsThatDecideIds() const
{
    const Json settings = readJsonIfWhole(folder() / "tokenizer_config.json");
    std::vector<std::string> files{"tokenizer_config.json"};
    if (!settings.contains("tokenizer_class"))
        files.emplace_back("config.json");
    if (hasVocabulary() && !has("tokenizer.json") && !settings.contains("added_tokens_decoder"))
        files.insert(files.end(),
                     {"tokenizer.json", "special_tokens_map.json", "added_tokens.json"});
    return files;
}

std::vector<std::string> CachedSnapshot::fetchedFiles(HubParts parts) const
{
    std::set<std::string> files(tokenizerFileNames.begin(), tokenizerFileNames.end());
    files.insert({"config.json", "tokenizer.model"});
    if (parts != HubParts::Tokenizer) {
        const std::vector<std::string> weights = weightFileNames(folder());
        files.insert(weights.begin(), weights.end());
        files.insert({weightsFileName, shardIndexFileName, SentenceModules::listName});
        std::ranges::copy(SentenceModules::fileNames(folder()), std::inserter(files, files.end()));
    }
    return {files.begin(), files.end()};
}

std::vector<std::string> CachedSnapshot::presentFiles(HubParts parts) const
{
    std::vector<std::string> files = fetchedFiles(parts);
    std::erase_if(files, [&](const std::string& file) { return !has(file); });
    return files;
}

std::vector<std::string> CachedSnapshot::absentFiles(HubParts parts) const
{
    std::vector<std::string> files = fetchedFiles(parts);
    std::erase_if(files, [&](const std::string& file) { return !isAbsent(file); });
    return files;
}

std::vector<std::string> CachedSnapshot::missingFiles(HubParts parts, DataRules rules) const
{
    std::vector<std::string> missing;
    const auto need = [&](const std::string& file) {
        if (!has(file) && std::ranges::count(missing, file) == 0)
            missing.push_back(file);
    };
    if (!hasVocabulary())
        need(has("vocab.json") ? "merges.txt" : "tokenizer.json");
    // A version 1 run fingerprinted just the files that were cached then, so it must not get more.
    if (rules == DataRules::Current) {
        for (const std::string& file : settingsThatDecideIds()) {
            if (!isAbsent(file))
                need(file);
        }
    }
    if (parts != HubParts::Tokenizer) {
        need("config.json");
        const std::vector<std::string> weights = weightFileNames(folder());
        std::ranges::for_each(weights, need);
        if (weights.empty())
            need(weightsFileName);
    }
    if (parts == HubParts::ModelInUse && has("config.json") &&
        !namesClassificationHead(readJsonIfWhole(folder() / "config.json"))) {
        std::vector<std::string> files = SentenceModules::fileNames(folder());
        files.emplace_back(SentenceModules::listName);
        std::erase_if(files, [&](const std::string& file) { return isAbsent(file); });
        std::ranges::for_each(files, need);
    }
    return missing;
}

} // namespace lathe
