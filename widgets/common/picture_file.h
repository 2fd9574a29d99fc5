#pragma once

#include <QPaintDevice>
#include <QString>

#include <functional>

namespace lathe {

/// Writes what `paint` draws on a device of that size as SVG or PDF, by the file's suffix, or else
/// as PNG at twice the size. Throws Error.
void savePicture(const QString& file, QSize size, const std::function<void(QPaintDevice*)>& paint);

} // namespace lathe
