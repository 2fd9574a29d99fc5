#pragma once

#include "linkage/scores/evidence.h"
#include "linkage/scores/rivals.h"

// Which candidates of two tables are matches.
namespace lathe {

/// Gives each labelled candidate infinite log-odds, for or against.
void applyLabels(const Evidence& evidence, std::vector<float>& logits);

/// Gives minus infinity to the rivals of labelled matches that `relation` rules out.
void excludeRivalsOfLabels(const Evidence& evidence, Relation relation, std::vector<float>& logits);

/// The log-odds from which accepting a pair raises the expected F1. That is a probability of half
/// the best expected F1 (Lipton, Elkan and Narayanaswamy, 2014), so it is 0.5 only for easy tables.
float thresholdForBestF1(std::span<const float> logits);

/// Accepts the candidates from `threshold` up, the likeliest first, as far as `relation` allows.
/// A labelled match is always accepted.
std::vector<bool> assignMatches(const Evidence& evidence, std::span<const float> logits,
                                float threshold, Relation relation);

} // namespace lathe
