#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// As Workspace::preview(), of a job whose files are on this machine.
DataPreview previewData(const Job& job);

} // namespace lathe
