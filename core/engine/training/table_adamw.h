#pragma once

#include "kernels/row_math.h"
#include <ATen/ATen.h>

namespace lathe {

/// AdamW for an embedding table on a CPU, from a sparse gradient, with the result of a dense one.
/// Most of a vocabulary never shows in the data. Such rows only decay, and their moments stay 0 and
/// take no memory.
class TableAdamW {
public:
    /// The table's row length must be a multiple of RowMath::lanes.
    explicit TableAdamW(at::Tensor table);

    /// Adam's moments. A checkpoint may be restored into them, but only before the first step.
    const at::Tensor& mean() const { return m_mean; }
    const at::Tensor& square() const { return m_square; }

    /// The table's gradient must be coalesced.
    void step(const AdamStep& step);

private:
    at::Tensor m_table;
    at::Tensor m_mean;
    at::Tensor m_square;
    std::vector<char> m_hasMoments; ///< by row; filled at the first step
};

} // namespace lathe
