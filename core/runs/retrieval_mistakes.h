#pragma once

#include "base/files.h"

#include <vector>

namespace lathe {

/// A sentence whose nearest translation was another than its own.
struct RetrievalMistake {
    std::int64_t row = 0;
    std::string sentence;
    std::string expected;
    std::string found;
    double cosine = 0;
};

/// They lie beside a split's predictions, the most confident first, and at most 2,000 of them.
void writeRetrievalMistakes(const Path& predictions, std::vector<RetrievalMistake> mistakes);
std::vector<RetrievalMistake> readRetrievalMistakes(const Path& predictions);

} // namespace lathe
