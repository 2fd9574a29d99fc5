#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

// Matching on a path. Edge e joins tokens e and e + 1, and no two chosen edges are neighbours. A
// choice weighs exp(the sum of its scores). Sentences are packed with a forbidden edge between
// them.
//
// Every pass is linear, and carries the difference of two neighbouring prefix sums instead of the
// sums. That keeps its precision on a path of any length, and no sentence affects another.
namespace lathe {

inline constexpr float forbidden = -std::numeric_limits<float>::infinity();

/// 1 for each edge of the heaviest choice. In a tie the boundary stays.
std::vector<std::uint8_t> bestMatching(std::span<const float> scores);

/// The distribution over all choices.
class SoftMatching {
public:
    explicit SoftMatching(std::span<const float> scores);

    double logPartition() const { return m_logPartition; }
    /// The probability of each edge.
    const std::vector<float>& marginals() const { return m_marginals; }
    /// From the gradient of the marginals, that of the scores.
    std::vector<float> backward(std::span<const float> gradient) const;

private:
    std::vector<float> m_taken; ///< an edge's probability, given that the next one is not chosen
    std::vector<float> m_marginals;
    double m_logPartition = 0;
};

} // namespace lathe
