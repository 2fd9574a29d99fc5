#pragma once

#include "base/json.h"
#include "models/weights/tensor_set.h"

namespace lathe {

// Tensors are read a block at a time, so memory does not grow with them.

/// Summary statistics of one tensor. The range, mean and deviation cover only finite values.
struct TensorStatistics {
    static constexpr std::size_t bins = 60;

    std::uint64_t finite = 0;
    std::uint64_t nans = 0;
    std::uint64_t infinities = 0;
    std::uint64_t zeros = 0;
    double least = 0;
    double most = 0;
    double mean = 0;
    double deviation = 0;

    bool isSound() const { return nans + infinities == 0; }
};

/// The statistics of each tensor, in the order of TensorSet::tensors().
std::vector<TensorStatistics> measureTensors(const TensorSet& set, const Progress& progress);

/// Counts of finite values in bins of equal width.
struct Histogram {
    std::vector<double> middles;
    std::vector<double> counts;
};

Histogram histogramOf(const TensorSet& set, const std::string& name, const Progress& progress);

/// How a tensor differs between two sets.
struct TensorChange {
    enum class Kind { Same, Moved, Reshaped, Added, Removed };

    std::string name;
    Kind kind = Kind::Same;
    std::uint64_t values = 0;
    std::uint64_t changed = 0;
    double distance = 0; ///< the L2 norm of the difference
    double relative = 0; ///< distance / the first tensor's norm; infinity if that norm is 0
    double largest = 0;  ///< the largest change; it and the two above are NaN if one is not finite
};

/// Compares tensors of the same name. Removed, added and reshaped ones come first, then those that
/// moved, by descending relative change.
std::vector<TensorChange> compareTensors(const TensorSet& first, const TensorSet& second,
                                         const Progress& progress);

std::string kindName(TensorChange::Kind kind);

} // namespace lathe
