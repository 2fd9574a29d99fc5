#pragma once

#include "runs/run_folder.h"

namespace lathe {

/// A change to a run's name, note, tags, pins or archiving. A field that is left empty changes
/// nothing.
struct LabelChange {
    std::optional<std::string> name;
    std::optional<std::string> note;
    std::optional<bool> archived;
    std::vector<std::string> addedTags;
    std::vector<std::string> removedTags;
    std::optional<std::int64_t> pin; ///< the step of a checkpoint to keep from being pruned
    std::optional<std::int64_t> unpin;

    /// Throws InputError for an empty name or tag.
    void applyTo(RunLabels& labels) const;
};

} // namespace lathe
