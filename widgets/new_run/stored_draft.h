#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// The job on the New run page, as the user's settings keep it for each workspace.
struct StoredDraft {
    Job job;
    Path base; ///< the folder that its typed paths start at

    /// Secrets are stored masked, and have to be typed again.
    void write(const Workspace& workspace) const;
    /// Nothing if there is none, or this version cannot read it.
    static std::optional<StoredDraft> read(const Workspace& workspace);
};

} // namespace lathe
