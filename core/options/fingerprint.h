#pragma once

#include "options/job.h"

namespace lathe {

/// Throws InputError, naming each difference, unless the job has the stored fingerprint. An option
/// that is newer than the run must be at its default.
void requireSameFingerprint(const Json& stored, const PreparedJob& prepared);

/// Throws InputError unless a file that was read again has the hash of the option `key`.
void requireUnchanged(const Path& file, const std::string& hash, const Json& fingerprint,
                      const std::string& key);

/// The version of the data rules that the run or model with this fingerprint was made under.
DataRules rulesOf(const Json& fingerprint);
void recordRules(Json& fingerprint, DataRules rules);

/// Whether a value in a fingerprint is the hash of an input's content, not an option's value.
bool isContentHash(const Json& value);

/// Throws InputError unless `fingerprint` has each of the hashes under its name.
void requireSameContent(const Json& hashes, const Json& fingerprint);

} // namespace lathe
