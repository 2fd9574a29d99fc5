#pragma once

#include "base/hash.h"

#include <span>
#include <vector>

namespace lathe {

/// One example (a table row, a series or a window): consecutive frames and their class.
struct LabelledExample {
    std::size_t first = 0; ///< the index of its first frame
    std::size_t length = 1;
    std::int32_t label = 0;
    std::int32_t group = 0;
    std::int64_t row = 0;  ///< as Record::row; for a window, the row at which it starts
    std::int64_t line = 0; ///< the file line of `row`
    double time = 0;
};

/// Examples and their frames (time steps), in frame order. Overlapping windows share frames.
struct ExampleSet {
    std::size_t width = 0;     ///< values in a frame
    std::vector<float> frames; ///< NaN is a missing value, and a category is its index
    std::vector<LabelledExample> examples;
    /// For each frame, a hash of its row that does not depend on how the windows are cut. Empty
    /// unless the examples are windows.
    std::vector<std::uint64_t> frameKeys;

    std::size_t size() const { return examples.size(); }
    std::size_t frameCount() const { return frames.size() / width; }
    std::span<const float> valuesOf(const LabelledExample& example) const
    {
        return std::span(frames).subspan(example.first * width, example.length * width);
    }

    std::vector<std::int32_t> labels() const;
    /// A set of the examples at `indices`, which must ascend, with only their frames.
    ExampleSet subset(std::span<const std::size_t> indices) const;
    /// A set of the examples whose entry in `marks` equals `wanted`.
    ExampleSet where(const std::vector<bool>& marks, bool wanted) const;

    /// Hashes the frames and examples. Line numbers are left out, so that the file format does not
    /// matter.
    void addTo(Hasher& hasher) const;
    /// A hash of an example's values.
    std::uint64_t inputKey(const LabelledExample& example) const;
    std::vector<std::uint64_t> inputKeys() const;
};

/// Throws InputError, naming the memory limit, if holding, splitting and checking that many rows
/// and values of `file` would exceed it.
void requireRoomForExamples(const Path& file, std::size_t rows, std::size_t values);

} // namespace lathe
