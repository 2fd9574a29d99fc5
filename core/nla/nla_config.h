#pragma once

#include "models/sidecar/checks.h"
#include "nla/nla_source.h"
#include "text/vocabulary.h"

namespace lathe {

/// The resolved values of an nla_meta.yaml. A required one that is missing or wrong is left empty.
struct NlaConfig {
    static constexpr int newestSchema = 2;

    std::string kind; ///< "nla_model" or "nla_dataset"
    std::optional<std::int64_t> hiddenSize;
    std::optional<std::string> marker;
    std::optional<std::int64_t> markerId;
    std::optional<std::int64_t> leftId;
    std::optional<std::int64_t> rightId;
    std::optional<std::string> actorTemplate;
    std::optional<std::string> criticTemplate;
    std::optional<std::int64_t> criticLayer;
    std::optional<TokenIds> criticSuffix;
    std::optional<double> injectionScale; ///< an L2 norm; none is no scaling
    std::optional<double> mseScale;

    /// Adds a failed check, with its line, for each value that is missing or wrong. Throws
    /// InputError for a text that is not YAML, holds no keys, or has a newer schema.
    static NlaConfig parse(const SidecarText& sidecar, Checks& checks);

    bool isModel() const { return kind == "nla_model"; }

    /// The values under the key names that the NLA trainers use.
    Json toJson() const;
};

/// Turns null, "raw", "none", "sqrt_d_model" or a number above 0 into a scale; the first three mean
/// no scaling. Otherwise throws InputError with the clause "must be ...", for the caller to finish.
std::optional<double> resolveScale(const Json& value, std::int64_t hiddenSize);

} // namespace lathe
