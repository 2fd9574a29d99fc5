#pragma once

#include "base/error.h"
#include "base/files.h"
#include "stats/shared_list.h"

#include <compare>
#include <optional>

namespace lathe {

// The images, texts and histograms of a log. Reading the log only notes where each one is.

enum class MediaKind { Image, Text, Histogram };

/// "image", "text" or "histogram".
std::string mediaKindName(MediaKind kind);

/// The name under which a run logs one kind of media, step after step.
struct MediaTag {
    std::string name;
    MediaKind kind = MediaKind::Image;

    bool operator==(const MediaTag&) const = default;
    bool operator<(const MediaTag& other) const
    {
        return std::tie(name, kind) < std::tie(other.name, other.kind);
    }
};

/// A position in one of a log's files.
struct LogPlace {
    std::shared_ptr<const Path> file;
    std::uint64_t offset = 0;
};

/// Where one tag's content for one step is stored.
struct MediaItem {
    enum class Storage { EventRecord, WandbRecord, ImageFile };

    std::int64_t step = 0;
    Storage storage = Storage::EventRecord;
    LogPlace place;
    std::uint32_t value = 0; ///< which of the record's media it is, from 0
};

/// What was logged under one tag at one step. Only the fields of the tag's kind are filled.
struct MediaContent {
    /// Images and text beyond this many bytes are left out.
    static constexpr std::size_t mostBytes = 32'000'000;
    static constexpr std::size_t mostImages = 64;
    static constexpr std::size_t mostBins = 10'000;

    std::vector<std::string> images; ///< encoded, as PNG, JPEG or GIF
    std::string text;                ///< or the images' caption
    std::vector<double> edges;       ///< of the histogram's bins, one more than `counts`
    std::vector<double> counts;

    void addImage(std::string_view bytes);
};

/// The items in the order of their steps. Of several at one step, the last that was logged is kept.
std::vector<MediaItem> itemsByStep(const SharedList<MediaItem>& items);

/// Reads an item from its file. Throws InputError if that is gone or damaged there.
MediaContent readMedia(const MediaItem& item);

} // namespace lathe
