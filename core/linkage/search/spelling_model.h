#pragma once

#include "linkage/records/ragged.h"
#include "linkage/records/trigrams.h"

#include <utility>

namespace lathe {

/// Predicts the 3-grams with which one table spells what the other spells differently, as across
/// two scripts. It is IBM Model 1 over character n-grams, with a prior for the diagonal.
class SpellingModel {
public:
    /// A source text and its spelling in the other table, both in normal form.
    using Example = std::pair<std::string_view, std::string_view>;

    explicit SpellingModel(std::span<const Example> examples);

    /// Appends the expected count of each 3-gram in the other spelling of `source`, unmerged.
    void predict(std::string_view source, std::vector<Term>& trigrams) const;

private:
    std::vector<std::uint64_t> m_sources; ///< the sorted hashes of the source n-grams
    Ragged<Term> m_targets;               ///< by source: 3-grams with their probabilities
};

} // namespace lathe
