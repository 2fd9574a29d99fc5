#pragma once

#include "base/files.h"

#include <vector>

namespace lathe {

using MetricValues = std::vector<std::pair<std::string, double>>;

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

} // namespace lathe
