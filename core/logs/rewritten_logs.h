#pragma once

#include "logs/log_source.h"
#include "logs/metric_history.h"

namespace lathe {

// Readers for logs that are rewritten whole: Transformers' trainer_state.json and Lightning's
// metrics.csv. Every number in a row is a point. One inside a mapping or a list gets its key or
// index appended to the metric's name, as in "eval_f1/0". Both readers throw InputError.

/// Reads the trainer_state.json with the highest step that is complete and belongs to the run now
/// in the folder, not to an older run whose checkpoints are still there.
MetricHistory readTrainerState(const LogSource& source);

/// Unless `isResting`, a last line without a newline is skipped, as it may be half written.
MetricHistory readLightningCsv(const Path& file, bool isResting);

} // namespace lathe
