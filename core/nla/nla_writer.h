#pragma once

#include "nla/nla_resolution.h"

namespace lathe {

/// Where an NLA model came from. Empty fields are filled in from the request and its sidecar.
struct NlaLineage {
    std::string stage;
    std::string baseCheckpoint;
    std::vector<std::string> trainedOn;
    std::vector<std::string> parents;
    std::string createdBy;
    std::vector<std::string> training; ///< "key=value", with a value in YAML
};

/// Writes `folder`/nla_meta.yaml from the sidecar that `request` resolves to, and gives what was
/// written. Keys that Lathe does not know are kept. Throws InputError if a check fails.
NlaResolution writeNlaModel(const Path& folder, const NlaRequest& request,
                            const NlaLineage& lineage, const Progress& progress);

} // namespace lathe
