#pragma once

#include "workspace/comparison.h"
#include "workspace/verdict.h"

namespace lathe {

/// A comparison as one HTML page that has no script and loads nothing.
std::string htmlReport(std::span<const ComparedRun> runs, const std::optional<RunVerdict>& verdict);

} // namespace lathe
