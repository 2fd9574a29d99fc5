#pragma once

#include "data/datasets/pairs/pair_reader.h"

namespace lathe {

/// A record whose model codes are written one way. In each word with both an ASCII letter and a
/// digit, a hyphen or slash between a letter and a letter or digit is left out. So KX-TG9343
/// becomes KXTG9343, while 1/2in and the fields' names stay. The exported scripts/pairs.py does the
/// same.
std::string withJoinedCodes(std::string_view record, const std::vector<std::string>& fields);

/// Whether joining gives the two records a word in common in at least one match out of fifty.
bool joiningCodesHelps(const std::vector<TextPair>& pairs, const std::vector<std::string>& fields);

} // namespace lathe
