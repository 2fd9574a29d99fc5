#pragma once

#include "kernels/dense.h"
#include "kernels/typed_rows.h"

namespace lathe {

/// Passes over the small matrices of one attention head, with the widest vectors that the processor
/// has. Their rows are too short to be worth a call each.
struct HeadMath {
    static const HeadMath& best();

    /// Fills `to` with (from + bias) * factor. `bias` may be null.
    void (*read)(const TypedRows& from, const float* bias, float factor, PaddedMatrix& to);
    /// Writes from * factor, and adds its rows to `sums`, which may be null.
    void (*write)(const PaddedMatrix& from, float factor, const TypedRows& to, float* sums);

    /// Of each row, in place, with dropout after it.
    void (*softmax)(PaddedMatrix& values, const DropoutMask& mask);
    /// `shares` is the softmax before dropout, and `gradient` is that of the one after. They become
    /// the shares after dropout, and the gradient before the softmax.
    void (*softmaxBackward)(PaddedMatrix& shares, PaddedMatrix& gradient, const DropoutMask& mask);
};

} // namespace lathe
