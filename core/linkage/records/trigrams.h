#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// Sparse vectors over character 3-grams.
namespace lathe {

/// One entry of a sparse vector.
struct Term {
    std::uint32_t id = 0;
    float weight = 0;
};

/// 3-grams are numbered below this, with 6 bits for each character.
inline constexpr std::uint32_t trigramCount = 1U << 18;

/// The 3-gram of each character of a normal form but the spaces, with the character in the middle
/// and a space beyond each end of its word.
void appendTrigrams(std::string_view text, std::vector<std::uint32_t>& trigrams);

/// Sorts by id, and adds up the weights of equal ids.
void mergeTerms(std::vector<Term>& terms);
/// Scales to that Euclidean norm, unless the norm is 0.
void scaleToNorm(std::span<Term> terms, float norm = 1);
/// The dot product of two vectors that are sorted by id.
float dotProduct(std::span<const Term> first, std::span<const Term> second);

} // namespace lathe
