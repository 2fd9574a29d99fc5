#pragma once

#include "kernels/dense.h"
#include "kernels/typed_rows.h"
#include <array>
#include <optional>

namespace lathe {

/// One head's attention within one sequence, in a core's cache. The backward pass recomputes the
/// attention probabilities, so no length-by-length matrix is kept between the passes.
class AttentionHead {
public:
    /// The queries, keys and values, in that order.
    template <typename Part>
    using Three = std::array<Part, 3>;

    /// What positions add to the scores. A null pointer turns that part off. `biases` and
    /// `embeddings` point at offset 0, and are indexed by a key's position minus the query's.
    struct Positions {
        const float* biases = nullptr;
        /// Rows of `stride` values. Keys are multiplied with the first, and queries with the
        /// second.
        std::array<const float*, 2> embeddings{};
        std::size_t stride = 0;
        /// For each position, a row of the head size: the cosines of its angles, then the sines.
        const float* rotations = nullptr;
    };
    /// Where the gradients of Positions are added, laid out as those are. Each may be null.
    struct PositionSums {
        float* biases = nullptr;
        std::array<float*, 2> embeddings{};
    };

    struct Sequence {
        Three<TypedRows> inputs; ///< without their biases
        Three<const float*> biases;
        std::size_t queries = 0;
        std::size_t length = 0;
        DropoutMask dropout;
        Positions positions;
    };

    /// Scores are divided by the root of the head size times `scoreTerms`.
    AttentionHead(std::size_t headSize, std::size_t longest, std::size_t scoreTerms = 1);

    void forward(const Sequence& sequence, const TypedRows& result);
    /// Writes the inputs' gradients, and adds to those of the biases.
    void backward(const Sequence& sequence, const TypedRows& gradient,
                  const Three<TypedRows>& gradients, const Three<float*>& biasSums,
                  const PositionSums& positionSums);

private:
    /// Fills m_inputs, with the queries scaled, and m_probabilities.
    void attend(const Sequence& sequence, const DropoutMask& mask);
    /// `product` becomes left * right transposed.
    void multiplyAcross(const PaddedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product);
    /// Adds the positions' terms to the scores in m_probabilities.
    void addPositions(const Sequence& sequence);
    /// Writes the gradient of the queries (part 0) or the keys (1), from m_scoreGradient.
    void passBack(const Sequence& sequence, std::size_t part, const TypedRows& result,
                  float* biasSums, float* embeddingSums);

    /// The buffers of disentangled attention. A sequence has queries + length - 1 offsets.
    struct Relative {
        Relative(std::size_t headSize, std::size_t longest);

        std::array<PaddedMatrix, 2> embeddings; ///< [offsets, head size], for keys and for queries
        PaddedMatrix transposed;
        PaddedMatrix terms; ///< [queries or keys, offsets]
        PaddedMatrix gradient;
    };

    std::size_t m_headSize;
    std::size_t m_longest;
    float m_scale;
    Three<PaddedMatrix> m_inputs;
    PaddedMatrix m_gradient;
    PaddedMatrix m_product;
    PaddedMatrix m_transposed;
    PaddedMatrix m_probabilities;
    PaddedMatrix m_scoreGradient;
    std::optional<Relative> m_relative;
};

} // namespace lathe
