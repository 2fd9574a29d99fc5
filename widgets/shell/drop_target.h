#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <vector>

namespace lathe {

class Workspace;

/// The page that opens a dropped path.
struct DropTarget {
    enum class Page { Runs, NewRun, Tokenizers, Checkpoints };

    Page page = Page::NewRun; ///< Runs means: import the path as logs
    bool isText = false;      ///< on Tokenizers: text to tokenize, not a tokenizer
};

/// How several paths that are dropped at once are opened.
struct DropPlan {
    DropTarget target;
    std::vector<Path> taken; ///< the paths that the target page opens together
    std::vector<Path> left;  ///< the rest, which the user is asked about

    /// Plans a drop on the page `shown`. `paths` are given paths, at least one. It uploads nothing.
    static DropPlan of(Workspace& workspace, const std::vector<Path>& paths, DropTarget::Page shown,
                       const Progress& progress);
};

} // namespace lathe
