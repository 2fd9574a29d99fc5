#pragma once

#include "base/files.h"

namespace lathe {

/// The page that takes a dropped path.
struct DropTarget {
    enum class Page { Runs, NewRun, Tokenizers, Checkpoints };

    Page page = Page::NewRun; ///< Runs imports it
    bool isText = false;      ///< for Tokenizers to cut, and not a tokenizer

    /// The page that is shown has the first claim, since a model folder is of use to three of them.
    static DropTarget of(const Path& path, Page shown);
};

} // namespace lathe
