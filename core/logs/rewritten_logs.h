#pragma once

#include "logs/log_source.h"
#include "logs/metric_history.h"

namespace lathe {

// The logs that their writers replace as a whole. Rows are put in the order of their steps, and of
// two values of a metric at one step the later counts. These throw InputError.

/// From the most advanced of the source's files that is whole.
MetricHistory readTrainerState(const LogSource& source);

/// Until the file rests, a last line that has no end is left for later.
MetricHistory readLightningCsv(const Path& file, bool isResting);

} // namespace lathe
