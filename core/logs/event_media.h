#pragma once

#include "logs/media.h"

namespace lathe {

/// The kind of media of a TensorBoard plugin, such as "images". Nothing for any other plugin.
std::optional<MediaKind> mediaKindOfPlugin(std::string_view plugin);

/// Reads an item from an event file, as PyTorch or TensorFlow wrote it. Call it through
/// readMedia(), which words its errors.
MediaContent readEventMedia(const MediaItem& item);

/// The encoded Summary.Value message that holds `content`.
std::string summaryValueOf(const MediaTag& tag, const MediaContent& content);

} // namespace lathe
