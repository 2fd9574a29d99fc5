#pragma once

#include "data/datasets/pairs/pair_reader.h"
#include "options/job.h"

namespace lathe {

/// Reads the whole pair file of the option `key`, such as "data.train", and adds its hash, row
/// count, notes and warnings to `prepared`.
PairFileSummary preparePairFile(const std::string& key, PairReader& reader, PreparedJob& prepared,
                                const Progress& progress,
                                const std::function<void(const TextPair&)>& visit);

/// Reads a pair file again for a launched run. Throws InputError if it differs from `fingerprint`.
void rereadPairFile(const std::string& key, const Path& file, const PairColumns& columns,
                    Labels labels, const Json& fingerprint, const Progress& progress,
                    const std::function<void(const TextPair&)>& visit);

DataForm pairForm(const PairColumns& columns);

} // namespace lathe
