#pragma once

#include "base/progress.h"
#include "models/sidecar/checks.h"
#include "models/sidecar/model_sidecar.h"

namespace lathe {

/// Runs the probes of a folder's sidecar through its model. Throws Error if the model cannot run.
using Prober = std::function<Probes(const Path& folder)>;

/// Adds the checks that need no model: "files", "template" and "threshold".
void checkModelFiles(const Path& folder, const ModelSidecar& sidecar, Checks& checks,
                     const Progress& progress);

/// Adds the checks "token ids" and "scores". `network` is called only if the model needs LibTorch.
void checkProbes(const Path& folder, const ModelSidecar& sidecar, const Prober& network,
                 Checks& checks);

/// Checks that `tokenizer` has the same vocabulary and gives the same ids as the model in `folder`.
void checkOtherTokenizer(const Path& folder, const Path& tokenizer, Checks& checks);

/// Throws InputError, naming each problem, when a check has failed.
void requireNoDrift(const Path& folder, const Checks& checks);

/// The folder's sidecar, if it has one. Throws InputError unless checkModelFiles() passes.
std::optional<ModelSidecar> verifiedSidecar(const Path& folder, const Progress& progress);

/// Throws InputError when the folder has a sidecar whose probes fail.
void requireSameAnswers(const Path& folder, const Prober& network);

} // namespace lathe
