#pragma once

#include "logs/metric_history.h"

#include <set>

namespace lathe {

/// Extracts the scalars, restarts and hyperparameters from a folder's TensorBoard event files.
class EventParser {
public:
    /// Adds the records in `bytes`, which starts at a record, to `history`. Returns the number of
    /// bytes consumed; an incomplete last record is left for the next call.
    std::size_t parse(std::string_view bytes, MetricHistory& history);

private:
    struct Value;

    void parseEvent(std::string_view payload, MetricHistory& history);
    void take(const Value& value, std::int64_t step, double time, MetricHistory& history);

    /// Tags of plugins other than "scalars". Only a tag's first value has to name its plugin.
    std::set<std::string, std::less<>> m_otherTags;
    bool m_lostTrack = false;
};

} // namespace lathe
