#pragma once

#include "data/datasets/classification/example_schema.h"

namespace lathe {

inline constexpr std::size_t maxBins = 256;

/// Turns the values of examples into a network's inputs, with statistics of the training split.
struct Features {
    /// The scaling of one input: (value - centre) * factor, and 0 for a missing value. Infinity
    /// becomes `least` or `most`.
    struct Scale {
        double centre = 0;
        double factor = 1;
        double least = 0; ///< with `most`, the scaled input's range in training
        double most = 0;
    };

    /// "standard" uses the mean and standard deviation. "robust" uses the median and interquartile
    /// range, and compresses outliers with asinh. "none" only fills in missing values, with the
    /// mean.
    std::string scaling;
    bool rowIsSeries = false; ///< a row's columns are the steps of one channel
    bool summarises = false;  ///< each sequence becomes one frame of summary statistics
    /// The bins of a piecewise linear encoding of each number: extra inputs that rise one after
    /// another across its range. They help an MLP find the thresholds of a rare class. 0 is off.
    std::size_t bins = 0;
    bool shapes = false; ///< adds each channel again, standardised within its sequence
    std::vector<Scale> channels;
    std::vector<Scale> summaries;

    /// Fits `channels` and `summaries` to the training split.
    void fit(const ExampleSchema& schema, const ExampleSet& training);
    /// Scales the numbers, and one-hot encodes the categories.
    ExampleSet apply(const ExampleSchema& schema, const ExampleSet& set) const;

    /// Whether each example is one frame, which scaled() and a FrameEncoder turn into apply()'s.
    bool encodesRows() const { return !rowIsSeries && !summarises && !shapes; }
    /// The set with its numbers scaled, and its categories still as indices.
    ExampleSet scaled(const ExampleSchema& schema, ExampleSet set) const;

    /// The number of values in each frame that apply() returns.
    std::size_t width(const ExampleSchema& schema) const;
};

/// Adds the bins to a frame of Features::scaled(), and one-hot encodes its categories. That can
/// make it many times as wide, so a large table is encoded a batch at a time.
class FrameEncoder {
public:
    FrameEncoder(const Features& features, const ExampleSchema& schema);

    /// Writes the encoding of the frame at `scaled` to `inputs`, and returns its end.
    float* operator()(const float* scaled, float* inputs) const;

private:
    struct Column {
        std::size_t categories = 0; ///< 0 for a number
        double least = 0;
        double binsPerUnit = 0;
    };

    std::size_t m_bins;
    std::vector<Column> m_columns;
};

/// Whether some channel's standard deviation is over 100 times larger in some sequences than in
/// others, so that one scale for all would flatten the quiet ones.
bool amplitudesDiffer(const ExampleSet& sequences);

} // namespace lathe
