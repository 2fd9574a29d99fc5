#pragma once

#include <cstdint>
#include <string>

namespace lathe {

/// Generated English sentences about a workshop, one on each line. Some repeat, some are blank, and
/// some spell an accent in two parts, as real text does.
std::string generateEnglishNotes(std::int64_t lines, std::int64_t seed);

/// Generated Japanese sentences about a workshop, as JSON Lines with `text` and `doc_id`.
std::string generateJapaneseNotes(std::int64_t lines, std::int64_t seed);

} // namespace lathe
