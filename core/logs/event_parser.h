#pragma once

#include "logs/metric_history.h"

namespace lathe {

/// Extracts the scalars, media, restarts and hyperparameters from a folder's TensorBoard event
/// files.
class EventParser {
public:
    /// Adds the records in `bytes`, which starts at a record, to `history`. Returns the number of
    /// bytes consumed; an incomplete last record is left for the next call. Media are noted only if
    /// `start` says where the bytes are.
    std::size_t parse(std::string_view bytes, MetricHistory& history, const LogPlace& start = {});

private:
    struct Value;

    /// `item` has the place of the record, and takes its step.
    void parseEvent(std::string_view payload, MediaItem& item, MetricHistory& history);
    void take(const Value& value, const MediaItem& item, double time, MetricHistory& history);

    /// Tags of plugins other than "scalars". Only a tag's first value has to name its plugin.
    std::map<std::string, std::optional<MediaKind>, std::less<>> m_otherTags;
    bool m_lostTrack = false;
};

} // namespace lathe
