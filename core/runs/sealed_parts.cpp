#include "runs/sealed_parts.h"

#include "base/hash.h"
#include "runs/checkpoints.h"

namespace lathe {
namespace {

constexpr std::size_t hashLineBytes = 65;

} // namespace

SealedParts::SealedParts(RunFolder run, const Json& fingerprint, PartKind kind)
    : m_run(std::move(run)), m_fingerprint(dumpJson(fingerprint)), m_kind(kind)
{
}

Path SealedParts::fileOf(std::int64_t part) const
{
    return m_run.parts() / (stepName(part) + (m_kind == PartKind::Scores ? ".v1.txt" : ".v1.bin"));
}

std::string SealedParts::seal(std::int64_t part, std::string_view content) const
{
    return Hasher().addField(m_fingerprint).addField(stepName(part)).add(content).finish() + "\n";
}

std::optional<std::pair<std::string, std::string>> SealedParts::open(std::int64_t part) const
{
    const std::string bytes = readFile(fileOf(part));
    if (bytes.size() < 2 * hashLineBytes ||
        !bytes.starts_with(seal(part, std::string_view(bytes).substr(hashLineBytes))))
        return std::nullopt;
    return std::pair(bytes.substr(hashLineBytes, hashLineBytes - 1),
                     bytes.substr(2 * hashLineBytes));
}

std::int64_t SealedParts::lastPart() const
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

Json SealedParts::exchangeSetting(const Json& setting) const
{
    const Path file = m_run.parts() / "setting.json";
    const Json before = readJsonIfWhole(file);
    createFolders(m_run.parts());
    writeJsonFile(file, setting);
    return before.is_object() ? before : Json();
}

bool SealedParts::has(std::int64_t part, const std::string& rowsHash) const
{
    if (!std::filesystem::exists(fileOf(part)))
        return false;
    const auto content = open(part);
    if (!content)
        m_run.log(fileOf(part).string() + " is damaged, so its rows are " +
                  (m_kind == PartKind::Scores ? "scored" : "worked on") + " again.");
    return content && content->first == rowsHash;
}

void SealedParts::commit(std::int64_t part, const std::string& rowsHash,
                         const std::string& content) const
{
    const std::string sealed = rowsHash + "\n" + content;
    replaceFile(fileOf(part), seal(part, sealed) + sealed);
}

std::string SealedParts::read(std::int64_t part) const
{
    auto opened = open(part);
    if (!opened)
        throw Error(msg("%1 is damaged. Resume to make it again.", fileOf(part)));
    return std::move(opened->second);
}

void SealedParts::merge(std::int64_t count, const std::string& header, const Path& target) const
{
    PendingFile file(target);
    file.write(header);
    for (std::int64_t part = 1; part <= count; ++part)
        file.write(read(part));
    file.commit();
}

} // namespace lathe
