#pragma once

#include "base/progress.h"
#include "options/job.h"

namespace lathe {

/// Fetches LibTorch into the user's cache, unless the worker in `programs` has a copy already.
/// The copy appears whole or not at all, and of two commands one fetches while the other waits.
void provideLibTorch(const Path& programs, const Progress& progress);

/// Calls provideLibTorch() only if the job runs in lathe-worker.
void provideLibTorchFor(const Job& job, const Path& programs, const Progress& progress);

} // namespace lathe
