#pragma once

#include "kernels/dense.h"
#include "kernels/typed_rows.h"
#include <array>

namespace lathe {

/// One head's attention within one sequence, in a core's cache. The backward pass recomputes the
/// attention probabilities, so no length-by-length matrix is kept between the passes.
class AttentionHead {
public:
    /// The queries, keys and values, in that order.
    template <typename Part>
    using Three = std::array<Part, 3>;

    struct Sequence {
        Three<TypedRows> inputs; ///< without their biases
        Three<const float*> biases;
        std::size_t queries = 0;
        std::size_t length = 0;
        DropoutMask dropout;
    };

    AttentionHead(std::size_t headSize, std::size_t longest);

    void forward(const Sequence& sequence, const TypedRows& result);
    /// Writes the inputs' gradients, and adds to those of the biases.
    void backward(const Sequence& sequence, const TypedRows& gradient,
                  const Three<TypedRows>& gradients, const Three<float*>& biasSums);

private:
    /// Fills m_inputs, with the queries scaled, and m_probabilities.
    void attend(const Sequence& sequence, const DropoutMask& mask);
    /// `product` becomes left * right transposed.
    void multiplyAcross(const PaddedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product);
    /// m_product becomes left * right, and is written to `result`.
    void multiplyInto(const StridedMatrix& left, const PaddedMatrix& right, const TypedRows& result,
                      float factor, float* sums);

    std::size_t m_headSize;
    float m_scale;
    Three<PaddedMatrix> m_inputs;
    PaddedMatrix m_gradient;
    PaddedMatrix m_product;
    PaddedMatrix m_transposed;
    PaddedMatrix m_probabilities;
    PaddedMatrix m_scoreGradient;
};

} // namespace lathe
