#pragma once

#include "nla/nla_config.h"

namespace lathe {

/// The settings of an NLA trainer to resolve and check. A source is a path or a URL; "" is unset.
struct NlaRequest {
    std::string source; ///< takes priority over `checkpoint` and `promptData`
    std::string checkpoint;
    std::string promptData;
    std::string tokenizer;      ///< a path or a hub name; by default the one with the model
    std::string injectionScale; ///< overrides the sidecar's injection scale
    std::string role;           ///< an "actor" or "av" needs an injection scale
    bool rollouts = false;
    bool prefixCacheOff = false;
    std::int64_t promptRows = 10'000; ///< how many rows of prompts to check; 0 for all
};

/// The sidecar chosen from a request's sources, with its values resolved and checked.
struct NlaResolution {
    std::string from; ///< "explicit", "checkpoint" or "prompt_data"
    std::string source;
    SidecarText sidecar;
    NlaConfig config;
    Checks checks;

    /// The report that the command line prints with --json.
    Json toJson() const;
};

/// Throws InputError when there is no sidecar to read, or a path is mistyped.
NlaResolution resolveNla(const NlaRequest& request, const Progress& progress);

/// A tokenizer's path, or the folder of a hub model's tokenizer, downloaded if need be.
Path locateTokenizer(const std::string& location, const Progress& progress);

} // namespace lathe
