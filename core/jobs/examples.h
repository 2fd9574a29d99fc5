#pragma once

#include "base/files.h"
#include "base/message.h"

#include <vector>

namespace lathe {

/// A built-in example: a job file with generated data.
struct Example {
    std::string name;
    Message title;
    Message summary;
    void (*write)(const Path& folder) = nullptr;
};

const std::vector<Example>& examples();

/// Writes the example into `folder` and returns its job file. Files that are there with other
/// content are never overwritten.
Path writeExample(const std::string& name, const Path& folder);

} // namespace lathe
