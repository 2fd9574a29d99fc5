#include "runs/run_secrets.h"

#include "options/command_secrets.h"

namespace lathe {
namespace {

constexpr int secretsVersion = 1;

Path secretsFileOf(const RunFolder& run)
{
    return run.path() / ".secrets.json";
}

} // namespace

Job storeSecrets(const RunFolder& run, const std::string& id, const Job& job)
{
    HiddenSecrets hidden = hideSecrets(job, id);
    if (!hidden.secrets.empty()) {
        File draft = File::createPrivate(run.path() / ".secrets.new");
        draft.write(dumpJson({{"version", secretsVersion}, {"secrets", hidden.secrets}}) + "\n");
        draft.sync();
        renamePath(draft.path(), secretsFileOf(run));
    }
    return std::move(hidden.job);
}

std::vector<std::string> secretsOf(const RunFolder& run)
{
    try {
        if (!run.isShared())
            return {};
        if (!pathExists(secretsFileOf(run)))
            return hideSecrets(Job::read(run.configFile()), run.id()).secrets;
        const Json file = readJsonFile(secretsFileOf(run));
        requireVersion(file, secretsVersion, secretsFileOf(run));
        return file.at("secrets");
    } catch (const std::exception&) {
        return {}; // revealSecrets() names the option that has to be given again
    }
}

Job withSecretsIn(const Path& workspace, const Job& job)
{
    return revealSecrets(job, [&](const std::string& id) {
        const bool isTrashed = !pathExists(workspace / "runs" / id);
        return secretsOf(RunFolder(workspace / (isTrashed ? "trash" : "runs") / id));
    });
}

Job withSecretsOf(const RunFolder& run, const Job& job)
{
    return revealSecrets(job, [&](const std::string&) { return secretsOf(run); });
}

void requireSameSecrets(const RunFolder& run, const Job& job)
{
    const std::vector<std::string> stored = secretsOf(run);
    if (!stored.empty() && stored != hideSecrets(job, run.id()).secrets)
        throw InputError(msg("This run cannot go on, because a secret in its command or its "
                             "parameters changed. Put that back, or start a new run."));
}

} // namespace lathe
