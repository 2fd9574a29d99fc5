#pragma once

#include "models/sidecar/model_sidecar.h"
#include "options/job.h"
#include "options/shared_options.h"

namespace lathe {

inline constexpr const char* startKey = "training.start_from";

/// Verifies the model in training.start_from, and adds it to the lineage and the fingerprint.
/// `shaping` lists the options that must equal that model's. Empty if the job is not a fork.
std::optional<ModelSidecar> prepareStart(const Job& resolved,
                                         const std::vector<std::string>& shaping,
                                         PreparedJob& prepared, const Progress& progress);

/// The error for starting weights that do not fit the job. `cause` is a clause that follows
/// "because".
InputError unfitStart(const Message& cause);

} // namespace lathe
