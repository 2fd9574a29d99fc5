#pragma once

#include "base/files.h"

#include <vector>

namespace lathe {

class Workspace;

/// The page that takes a dropped path.
struct DropTarget {
    enum class Page { Runs, NewRun, Tokenizers, Checkpoints };

    Page page = Page::NewRun; ///< Runs imports it
    bool isText = false;      ///< for Tokenizers to cut, and not a tokenizer
};

/// What becomes of several paths that are dropped at once.
struct DropPlan {
    DropTarget target;
    std::vector<Path> taken; ///< those that the target's page opens together
    std::vector<Path> left;  ///< those that the user is asked about

    /// There must be at least one path.
    static DropPlan of(Workspace& workspace, const std::vector<Path>& paths,
                       DropTarget::Page shown);
};

} // namespace lathe
