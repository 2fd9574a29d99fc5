#pragma once

#include "base/progress.h"
#include "data/corpus/token_data.h"

namespace lathe {

/// The result of verifyFolder().
struct Verification {
    std::vector<Message> problems;
    std::vector<Message> notes; ///< what could not be checked
};

/// Checks every byte of a corpus, a trained tokenizer or token data against its manifest. Throws
/// InputError for any other path.
Verification verifyFolder(const Path& folder, const MovedInputs& moved, const Progress& progress);

} // namespace lathe
