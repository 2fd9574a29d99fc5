#include "workspace/api/label_change.h"

#include "base/strings.h"

#include <algorithm>

namespace lathe {

void LabelChange::applyTo(RunLabels& labels) const
{
    if (name && trimmed(*name).empty())
        throw InputError(msg("A run's name cannot be empty."));
    labels.name = name.value_or(labels.name);
    labels.note = note.value_or(labels.note);
    labels.archived = archived.value_or(labels.archived);
    std::erase_if(labels.pins, [&](std::int64_t step) { return step == pin || step == unpin; });
    if (pin)
        labels.pins.insert(std::ranges::lower_bound(labels.pins, *pin), *pin);
    for (const std::string& tag : removedTags)
        std::erase(labels.tags, trimmed(tag));
    for (const std::string& given : addedTags) {
        const std::string tag(trimmed(given));
        if (tag.empty() || tag.find(',') != std::string::npos)
            throw InputError(
                msg("%1 cannot be a tag: a tag has some text, and no comma.", inQuotes(given)));
        if (std::ranges::count(labels.tags, tag) == 0)
            labels.tags.push_back(tag);
    }
}

} // namespace lathe
