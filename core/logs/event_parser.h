#pragma once

#include "logs/metric_history.h"

#include <set>

namespace lathe {

/// Takes the scalars, restarts and hyperparameters out of a folder's event files.
class EventParser {
public:
    /// `bytes` starts at a record. Gives how many were used; a cut last record is left for later.
    std::size_t parse(std::string_view bytes, MetricHistory& history);

private:
    struct Value;

    void parseEvent(std::string_view payload, MetricHistory& history);
    void take(const Value& value, std::int64_t step, double time, MetricHistory& history);

    /// Only a tag's first value need name its plugin.
    std::set<std::string, std::less<>> m_otherTags;
    bool m_lostTrack = false;
};

} // namespace lathe
