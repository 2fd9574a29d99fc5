#pragma once

#include "commands.h"

// What `lathe inspect` shows of the things that are not tables.
namespace lathe::cli {

/// Describes the subject and returns true if it is a tokenizer, a corpus or token data.
bool describeText(const Arguments& arguments);

} // namespace lathe::cli
