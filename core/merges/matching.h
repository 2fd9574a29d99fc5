#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

// Weighted matching on a path of tokens. Edge e joins tokens e and e + 1, and a matching has no two
// adjacent edges. Its weight is exp(the sum of its edges' scores). Sentences are packed with a
// forbidden edge between them.
//
// Every pass is linear, and carries the difference of two neighbouring prefix sums instead of the
// sums. That keeps its precision on a path of any length, and no sentence affects another.
namespace lathe {

inline constexpr float forbidden = -std::numeric_limits<float>::infinity();

/// The maximum-weight matching, as 1 for each chosen edge. In a tie the tokens stay unmerged.
std::vector<std::uint8_t> bestMatching(std::span<const float> scores);

/// The distribution over all matchings, each with a probability proportional to its weight.
class SoftMatching {
public:
    explicit SoftMatching(std::span<const float> scores);

    double logPartition() const { return m_logPartition; }
    /// The probability of each edge.
    const std::vector<float>& marginals() const { return m_marginals; }
    /// The gradient of the scores, given the gradient of the marginals.
    std::vector<float> backward(std::span<const float> gradient) const;

private:
    std::vector<float> m_taken; ///< an edge's probability, given that the next one is not chosen
    std::vector<float> m_marginals;
    double m_logPartition = 0;
};

} // namespace lathe
