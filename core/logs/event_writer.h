#pragma once

#include "logs/metric_history.h"

namespace lathe {

using MetricValues = std::vector<std::pair<std::string, double>>;

/// Writes a new TensorBoard event file, named so that it sorts after the folder's other ones.
class EventWriter {
public:
    /// Starts with a restart marker, so that readers drop earlier points after `lastKeptStep`.
    EventWriter(const Path& folder, std::int64_t lastKeptStep);

    /// Values are stored as 32-bit floats.
    void add(std::int64_t step, const MetricValues& values);
    void sync() { m_file.sync(); }

private:
    File m_file;
};

/// Writes a history's points, with all 64 bits, and its media as the one event file of `folder`.
void writeAsEvents(const MetricHistory& history, const Path& folder);

} // namespace lathe
