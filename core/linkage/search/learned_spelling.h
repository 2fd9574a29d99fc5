#pragma once

#include "linkage/records/compared_records.h"

namespace lathe {

/// How well a column's 3-grams tell known matches from other pairs, on matches that were held out.
struct SpellingGain {
    std::string column;
    double plainRecall = 0; ///< the share of them that beat a hundred other partners
    double learnedRecall = 0;
};

/// Where two tables spell a column too differently for its 3-grams, learns from the known matches
/// how each spells the other's values, and adds the predicted 3-grams to the column's vectors. The
/// values of known matches are predicted by models that did not see them, so they score as other
/// matches do. Returns the columns that it changed.
std::vector<SpellingGain> learnSpellings(ComparedRecords& records,
                                         std::span<const PairLabel> labels, const Workers& workers);

} // namespace lathe
