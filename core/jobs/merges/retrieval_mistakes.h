#pragma once

#include "base/files.h"

#include <vector>

namespace lathe {

/// A sentence whose nearest neighbour was not its own translation.
struct RetrievalMistake {
    std::int64_t row = 0;
    std::string sentence;
    std::string expected;
    std::string found;
    double cosine = 0;
};

/// Writes the 2,000 most confident mistakes, in that order, beside a split's predictions file.
void writeRetrievalMistakes(const Path& predictions, std::vector<RetrievalMistake> mistakes);
std::vector<RetrievalMistake> readRetrievalMistakes(const Path& predictions);

} // namespace lathe
