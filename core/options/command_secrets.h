#pragma once

#include "base/secrets/secrets.h"
#include "options/job.h"

// The secrets among a command job's words and parameters. Wherever such a job is stored or handed
// out for another launch, a reference such as ***kx7bcd23.1*** stands for the first secret of that
// run. Other jobs have no secrets, and these functions leave them as they are.
namespace lathe {

/// A job's values or its fingerprint, by dotted key, with secretMask for each secret or reference.
Json maskedOptions(const Json& options);

/// The "key=value" `settings` of `job` with their secrets masked, so that they can be shown.
std::vector<std::string> maskedSettings(const Job& job, std::vector<std::string> settings);

/// A job with references in place of its secrets, and the secrets that they stand for.
struct HiddenSecrets {
    Job job;
    std::vector<std::string> secrets;
};

/// Replaces the job's secrets by references to the run `runId`. Existing references stay.
HiddenSecrets hideSecrets(const Job& job, const std::string& runId);

/// Replaces each reference in the job by its secret; `secretsOf` gives those of a run id. Throws
/// InputError, which blames the option, for a secret that is gone or unreadable.
Job revealSecrets(Job job,
                  const std::function<std::vector<std::string>(const std::string&)>& secretsOf);

/// Throws InputError if a secret's value is secretMask, as when a masked command was copied.
void refuseMasks(const Job& job);

} // namespace lathe
