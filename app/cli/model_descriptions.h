#pragma once

#include "commands.h"

namespace lathe::cli {

/// `lathe inspect` for an artifact. `facts` has what is known of its tokenizer.
void describeArtifact(Workspace& workspace, const std::string& location, Json facts,
                      const Arguments& arguments);

} // namespace lathe::cli
