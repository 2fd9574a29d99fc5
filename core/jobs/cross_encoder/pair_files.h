#pragma once

#include "data/datasets/pairs/pair_reader.h"
#include "runs/run_context.h"

namespace lathe {

/// Reads the whole pair file of the option `key`, such as "data.train", and adds its hash, row
/// count, notes and warnings to `prepared`.
PairFileSummary preparePairFile(const std::string& key, PairReader& reader, PreparedJob& prepared,
                                const Progress& progress,
                                const std::function<void(const TextPair&)>& visit);

/// Reads the pair file of the option `key` again for a launched run, with the record tables that
/// its preparation has read. Throws InputError if the file differs from the run's fingerprint.
void rereadPairFile(const RunContext& run, const std::string& key, const PairColumns& columns,
                    Labels labels, const std::function<void(const TextPair&)>& visit);

/// Applies the job's data.corrections to the reader of the option `key`.
void correctPairs(PairReader& reader, const Job& job, const std::string& key);

DataForm pairForm(const PairColumns& columns);

} // namespace lathe
