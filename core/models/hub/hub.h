#pragma once

#include "base/data_rules.h"
#include "base/files.h"
#include "base/progress.h"

#include <optional>

namespace lathe {

/// One revision of a hub model, in the cache that Hugging Face's own libraries use.
struct HubSnapshot {
    Path folder;
    std::string commit;
};

/// How much of a model to fetch. ModelInUse is a Model that is to run as it is. Unless that has a
/// head, the cache must also know whether it has sentence-transformers' modules.
enum class HubParts { Tokenizer, Model, ModelInUse };

/// Whether the text has the form "owner/model" or "model".
bool isHubName(std::string_view text);
/// Throws InputError unless both are safe in a URL and as paths in the cache.
void requireHubName(const std::string& name, const std::string& revision);

Path hubCacheFolder();

/// Whether HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids requests.
bool hubIsOffline();

/// The cached snapshot, if it has every file that `parts` needs. Makes no network request.
std::optional<HubSnapshot> findCachedModel(const std::string& name, const std::string& revision,
                                           HubParts parts, DataRules rules = DataRules::Current);

/// Downloads what the cache lacks; an unsupported model is refused before its weights are fetched.
/// A cached commit is used without a request. Any other cached revision is used when the hub is
/// offline or does not resolve it. A failure is added to MissingDependencies.
HubSnapshot fetchModel(const std::string& name, const std::string& revision, HubParts parts,
                       const Progress& progress, DataRules rules = DataRules::Current);

/// As fetchModel(), but without the token, and only if the hub serves every file to anyone now,
/// whatever the cache holds.
HubSnapshot fetchPublicModel(const std::string& name, const std::string& revision, HubParts parts,
                             const Progress& progress);

} // namespace lathe
