#include "jobs/cross_encoder/pair_splits.h"

#include "base/version.h"
#include "jobs/cross_encoder/pair_files.h"
#include "system/file_lock.h"

#include <sys/stat.h>
#include <unistd.h>

namespace lathe {
namespace {

/// Raise it when the layout of a token file changes, or the ids that a tokenizer gives.
constexpr int tokenFileVersion = 1;

/// The token file of the pair file that the option `key` names.
Path tokenFileOf(const RunContext& run, const std::string& key)
{
    const auto job = run.job().as<CrossEncoderJob>();
    const Json deciding{tokenFileVersion,
                        latheVersion(),
                        run.fingerprint().at(key),
                        run.fingerprint().at("tokenizer"),
                        run.fingerprint().at("model"), // its config.json may pick the tokenizer
                        job.run.rules == DataRules::Current,
                        job.model.maxLength.value(),
                        job.cutFields(),
                        job.joinsCodes == true};
    return run.folder().tokens() / (hashOf(dumpJson(deciding, -1)) + ".bin");
}

/// Links `file` to an intact namesake in another of this user's runs, if there is one.
bool borrowTokenFile(const RunContext& run, const Path& file)
{
    std::error_code code;
    for (const Path& other :
         std::filesystem::directory_iterator(run.folder().path().parent_path(), code)) {
        const Path twin = RunFolder(other).tokens() / file.filename();
        struct stat status {};
        if (lstat(twin.c_str(), &status) != 0 || status.st_uid != geteuid() ||
            link(twin.c_str(), file.c_str()) != 0)
            continue;
        if (TokenFile::isIntact(file, run.cancellable()))
            return true;
        std::filesystem::remove(file);
    }
    return false;
}

void removeAllBut(const Path& folder, const std::vector<Path>& kept)
{
    for (const Path& file : std::filesystem::directory_iterator(folder)) {
        if (std::ranges::count(kept, file) == 0)
            std::filesystem::remove_all(file);
    }
}

} // namespace

PairSplit::PairSplit(const TokenFile& file, const std::vector<bool>& marks, bool wanted)
    : m_file(file), m_size(std::ranges::count(marks, wanted))
{
    m_indices.reserve(m_size);
    for (std::uint32_t index = 0; index < marks.size(); ++index) {
        if (marks[index] == wanted)
            m_indices.push_back(index);
    }
}

void PairSplits::provide(RunContext& run, const PairTokenizer& tokenizer)
{
    const auto job = run.job().as<CrossEncoderJob>();
    std::vector<Path> intact;
    std::map<Path, std::string> missing;
    for (const char* key : {"data.train", "data.validation", "data.test"}) {
        if (!run.job().givenValues().contains(key))
            continue;
        if (const Path file = tokenFileOf(run, key); TokenFile::isIntact(file, run.cancellable()))
            intact.push_back(file);
        else
            missing.emplace(file, key);
    }
    createFolders(run.folder().tokens());
    removeAllBut(run.folder().tokens(), intact);
    if (missing.empty())
        return;
    run.enterStage(msg("Tokenizing the pairs"));
    for (const auto& [file, key] : missing) {
        // The runs of a sweep may start together. One tokenizes, and the others then find its file.
        const Path lockFile =
            run.folder().workspace() /
            (".tokenizing-" + std::to_string(geteuid()) + "-" + file.stem().string());
        const FileLock lock = FileLock::waitFor(lockFile, run.cancellable());
        if (!borrowTokenFile(run, file)) {
            TokenFileWriter writer(file, tokenizer,
                                   threadsFor(job.compute.threads * run.place().localCount));
            rereadPairFile(run, key, job.columns, Labels::Required,
                           [&](const TextPair& pair) { writer.add(pair); });
            writer.commit();
        }
        std::filesystem::remove(lockFile);
    }
}

PairSplits PairSplits::open(const RunContext& run)
{
    const auto job = run.job().as<CrossEncoderJob>();
    const auto fileOf = [&](const char* key) { return TokenFile(tokenFileOf(run, key)); };
    const TokenFile train = fileOf("data.train");
    const PairSplit test = job.test.empty() ? PairSplit() : PairSplit(fileOf("data.test"));
    if (!job.validation.empty())
        return {PairSplit(train), PairSplit(fileOf("data.validation")), test};
    const std::vector<bool>& held = run.prepared().heldOut;
    return {{train, held, false}, {train, held, true}, test};
}

} // namespace lathe
