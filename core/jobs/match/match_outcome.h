#pragma once

#include "linkage/decisions/cluster_numbers.h"
#include "linkage/decisions/relation_choice.h"
#include "linkage/scores/evidence.h"
#include "linkage/search/learned_spelling.h"

namespace lathe {

/// What a match run has decided. Its lists of numbers are by candidate.
struct MatchOutcome {
    Evidence evidence;
    std::vector<bool> isSearched; ///< found by the first search, which a later run can reuse
    std::string searchHash;       ///< of all that decided that search
    bool reusedCandidates = false;
    std::size_t partnersPerCopy = 0;
    std::vector<SpellingGain> spellings;

    // The log-odds after each stage. A stage that did not run repeats the one before.
    std::span<const float> unlabelledLogits;
    std::span<const float> learnedLogits;
    std::span<const float> encoderLogits;
    std::vector<float> logits; ///< the final ones, which labels make infinite
    std::int64_t encoderPairs = 0;

    float threshold = 0; ///< as log-odds
    std::vector<bool> isMatch;
    std::vector<std::uint32_t> reviewOrder;
    ChosenRelation relation;                ///< for two tables
    const Clustering* clustering = nullptr; ///< for one
    ClusterNumbers clusterNumbers;
};

/// A score as the output has it: rounded, but never across the threshold.
double scoreOf(float logit, float threshold);

} // namespace lathe
