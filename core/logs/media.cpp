#include "logs/media.h"

#include "base/size_limit.h"
#include "logs/event_media.h"
#include "logs/protobuf.h"
#include "logs/wandb/wandb_log.h"

#include <array>
#include <cmath>
#include <map>

namespace lathe {
namespace {

MediaContent storedContentOf(const MediaItem& item)
{
    if (item.storage == MediaItem::Storage::EventRecord)
        return readEventMedia(item);
    if (item.storage == MediaItem::Storage::WandbRecord)
        return readWandbMedia(item);
    requireSmallFile(*item.place.file, MediaContent::mostBytes);
    return {.images = {readFile(*item.place.file)}};
}

bool hasValidBins(const MediaContent& content)
{
    const auto isFinite = [](double number) { return std::isfinite(number); };
    return content.counts.empty() ||
           (content.edges.size() == content.counts.size() + 1 &&
            content.counts.size() <= MediaContent::mostBins &&
            std::ranges::all_of(content.edges, isFinite) &&
            std::ranges::all_of(content.counts, isFinite) && std::ranges::is_sorted(content.edges));
}

} // namespace

std::string mediaKindName(MediaKind kind)
{
    return std::array{"image", "text", "histogram"}.at(static_cast<std::size_t>(kind));
}

void MediaContent::addImage(std::string_view bytes)
{
    std::size_t total = bytes.size();
    for (const std::string& image : images)
        total += image.size();
    if (images.size() < mostImages && total <= mostBytes)
        images.emplace_back(bytes);
}

std::vector<MediaItem> itemsByStep(const SharedList<MediaItem>& items)
{
    std::map<std::int64_t, const MediaItem*> latest;
    for (const MediaItem& item : items)
        latest[item.step] = &item;
    std::vector<MediaItem> sorted;
    sorted.reserve(latest.size());
    for (const auto& [step, item] : latest)
        sorted.push_back(*item);
    return sorted;
}

MediaContent readMedia(const MediaItem& item)
{
    const auto damage = [&] {
        return InputError(msg("%1 is damaged at byte %2.", *item.place.file, item.place.offset));
    };
    MediaContent content;
    try {
        content = storedContentOf(item);
    } catch (const protozero::exception&) {
        throw damage();
    } catch (const FormatFault&) {
        throw damage();
    }
    if (!hasValidBins(content))
        throw InputError(msg("The histogram of step %1 in %2 has more than %3 bins, or bins that "
                             "are not finite and rising.",
                             item.step, *item.place.file, MediaContent::mostBins));
    content.text.resize(std::min(content.text.size(), MediaContent::mostBytes));
    return content;
}

} // namespace lathe
