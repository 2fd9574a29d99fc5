#pragma once

#include "linkage/decisions/clustering.h"
#include "linkage/scores/evidence.h"

// Which candidates are most worth a second opinion, from a person or from a cross-encoder.
namespace lathe {

struct Doubts {
    const Evidence& evidence;
    std::span<const float> logits;
    float threshold = 0;
    const Clustering* clustering = nullptr; ///< for one table

    /// The candidates that no label decides, by the wrong pairs that a right answer is expected to
    /// save. Of a link between two groups of records, it has only the most similar pair.
    std::vector<std::uint32_t> byWorth() const;
    /// The first `count` of byWorth(), in an order in which pairs that are close together are about
    /// different records, since one answer often settles the next.
    std::vector<std::uint32_t> forReview(std::size_t count) const;
};

} // namespace lathe
