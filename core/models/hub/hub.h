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

/// How much of a model to fetch.
enum class HubParts { Tokenizer, Model };

/// Whether the text has the form "owner/model" or "model".
bool isHubName(std::string_view text);

Path hubCacheFolder();

/// Whether HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids requests.
bool hubIsOffline();

/// The cached snapshot, if it has every file that `parts` needs. Makes no network request.
std::optional<HubSnapshot> findCachedModel(const std::string& name, const std::string& revision,
                                           HubParts parts, DataRules rules = DataRules::Current);

/// Downloads what the cache lacks; an unsupported model is refused before its weights are fetched.
/// A cached commit is used without a request. Any other cached revision is used when the hub is
/// offline or does not resolve it.
HubSnapshot fetchModel(const std::string& name, const std::string& revision, HubParts parts,
                       const Progress& progress, DataRules rules = DataRules::Current);

} // namespace lathe
