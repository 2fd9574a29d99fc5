#pragma once

#include "kernels/dense.h"
#include "kernels/typed_rows.h"

namespace lathe {

/// SIMD kernels over the whole matrices of one attention head, whose rows are too short to be worth
/// a RowMath call each. best() has those for the processor's best instruction set.
struct HeadMath {
    static const HeadMath& best();

    /// Fills `to` with (from + bias) * factor. `bias` may be null.
    void (*read)(const TypedRows& from, const float* bias, float factor, PaddedMatrix& to);
    /// Writes from * factor, and adds its rows to `sums`, which may be null.
    void (*write)(const PaddedMatrix& from, float factor, const TypedRows& to, float* sums);

    /// Applies rotary position embeddings, or with a `direction` of -1 undoes them. `rotations` has
    /// a row for each of `values`: the cosines for its first half, then the sines.
    void (*rotate)(PaddedMatrix& values, const float* rotations, float direction);

    /// The softmax of each row, in place, followed by dropout.
    void (*softmax)(PaddedMatrix& values, const DropoutMask& mask);
    /// On entry, `probabilities` is the softmax before dropout, and `gradient` is with respect to
    /// the result of dropout. They become the probabilities after dropout, and the gradient with
    /// respect to the softmax's input.
    void (*softmaxBackward)(PaddedMatrix& probabilities, PaddedMatrix& gradient,
                            const DropoutMask& mask);
};

} // namespace lathe
