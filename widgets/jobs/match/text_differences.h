#pragma once

#include <QString>

#include <vector>

namespace lathe {

/// A stretch of a text.
struct TextStretch {
    QString text;
    bool differs = false;

    bool operator==(const TextStretch&) const = default;
};

/// `text` in stretches, of which those differ that `other` lacks, whatever their case and order. In
/// a word that `other` has with another spelling, only the changed letters differ.
std::vector<TextStretch> markDifferences(const QString& text, const QString& other);

} // namespace lathe
