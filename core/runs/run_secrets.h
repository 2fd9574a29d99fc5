#pragma once

#include "runs/run_folder.h"

// A command's secrets are in one file of its run, .secrets.json, which only its owner can read. The
// run's other files have the references of options/command_secrets.h.
namespace lathe {

/// Stores the job's secrets in `run`, and gives the job that is safe to store beside them. `id` is
/// the run's, which the folder of a draft does not have yet.
Job storeSecrets(const RunFolder& run, const std::string& id, const Job& job);

/// The run's secrets; none if they are lost or this user may not read them. Never throws. A run
/// without .secrets.json may have secrets in its options and its log, so all that is shown of any
/// run is masked with these.
std::vector<std::string> secretsOf(const RunFolder& run);

/// For a new launch: the job with the secrets of the workspace's runs that it refers to.
Job withSecretsIn(const Path& workspace, const Job& job);
/// For a resume or a worker: the run's own job with its secrets.
Job withSecretsOf(const RunFolder& run, const Job& job);

/// Refuses a resume with changed secrets, which the masked fingerprint cannot detect. Secrets that
/// were lost may be given again.
void requireSameSecrets(const RunFolder& run, const Job& job);

} // namespace lathe
