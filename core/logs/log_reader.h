#pragma once

#include "logs/log_source.h"
#include "logs/metric_history.h"

namespace lathe {

/// Incrementally reads one format of log. It never writes.
class LogReader {
public:
    virtual ~LogReader() = default;

    /// Adds what is new to `history`, which is the same object at each call, or replaces it if the
    /// log was rewritten. `files` is the log's LogSource::stamps(), which have changed.
    virtual void update(const StampedFiles& files, MetricHistory& history,
                        const Progress& progress) = 0;
};

} // namespace lathe
