#include "runs/scored_parts.h"

#include "base/hash.h"
#include "runs/checkpoints.h"

namespace lathe {
namespace {

constexpr std::size_t hashLineBytes = 65;

} // namespace

ScoredParts::ScoredParts(RunFolder run, const Json& fingerprint)
    : m_run(std::move(run)), m_fingerprint(dumpJson(fingerprint))
{
}

Path ScoredParts::fileOf(std::int64_t part) const
{
    return m_run.parts() / (stepName(part) + ".v1.txt");
}

std::string ScoredParts::seal(std::int64_t part, std::string_view content) const
{
    return Hasher().addField(m_fingerprint).addField(stepName(part)).add(content).finish() + "\n";
}

std::optional<std::pair<std::string, std::string>> ScoredParts::open(std::int64_t part) const
{
    const std::string bytes = readFile(fileOf(part));
    if (bytes.size() < 2 * hashLineBytes ||
        !bytes.starts_with(seal(part, std::string_view(bytes).substr(hashLineBytes))))
        return std::nullopt;
    return std::pair(bytes.substr(hashLineBytes, hashLineBytes - 1),
                     bytes.substr(2 * hashLineBytes));
}

std::int64_t ScoredParts::lastPart() const
{
    std::int64_t last = 0;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(m_run.parts(), missing)) {
        const std::int64_t part = parseStepName(entry.path().stem().stem()).value_or(0);
        if (entry.path() == fileOf(part))
            last = std::max(last, part);
    }
    return last;
}

Json ScoredParts::exchangeSetting(const Json& setting) const
{
    const Path file = m_run.parts() / "setting.json";
    const Json before =
        std::filesystem::exists(file) ? Json::parse(readFile(file), nullptr, false) : Json();
    createFolders(m_run.parts());
    writeJsonFile(file, setting);
    return before.is_object() ? before : Json();
}

bool ScoredParts::has(std::int64_t part, const std::string& rowsHash) const
{
    if (!std::filesystem::exists(fileOf(part)))
        return false;
    const auto content = open(part);
    if (content && content->first == rowsHash)
        return true;
    m_run.log(fileOf(part).string() + " is damaged, so its rows are scored again.");
    return false;
}

void ScoredParts::commit(std::int64_t part, const std::string& rowsHash,
                         const std::string& lines) const
{
    const std::string content = rowsHash + "\n" + lines;
    replaceFile(fileOf(part), seal(part, content) + content);
}

void ScoredParts::merge(std::int64_t count, const std::string& header, const Path& target) const
{
    PendingFile file(target);
    file.write(header);
    for (std::int64_t part = 1; part <= count; ++part) {
        const auto content = open(part);
        if (!content)
            throw Error(fileOf(part).string() + " is damaged. Resume to score its rows again.");
        file.write(content->second);
    }
    file.commit();
}

} // namespace lathe
