#pragma once

#include "base/files.h"

#include <vector>

namespace lathe {

/// One entry of a metric log: a value, or a restart that voids all values from its step on.
struct MetricEvent {
    std::string metric; ///< "" for a restart
    std::int64_t step = 0;
    double time = 0; ///< seconds since 1970
    double value = 0;
};

using MetricValues = std::vector<std::pair<std::string, double>>;

/// A folder's TensorBoard event files, in the order in which they are read.
std::vector<Path> eventFiles(const Path& folder);

/// Writes a new event file that sorts behind the folder's others.
class EventWriter {
public:
    /// Whatever the folder holds for steps after `lastKeptStep` becomes void.
    EventWriter(const Path& folder, std::int64_t lastKeptStep);

    /// Values are stored as 32-bit floats.
    void add(std::int64_t step, const MetricValues& values);
    void sync() { m_file.sync(); }

private:
    File m_file;
};

/// What readEvents() found.
struct EventBatch {
    std::vector<MetricEvent> events;
    std::size_t consumed = 0; ///< bytes; a cut last record is left for later
    std::size_t damagedRecords = 0;
};

/// Reads the scalars and restarts in a piece of an event file that starts at a record.
EventBatch readEvents(std::string_view bytes);

} // namespace lathe
