#pragma once

#include "data/datasets/trained_inputs.h"
#include "data/datasets/translations/translations.h"

// Keeps the splits of translations apart. Two pairs leak into each other when they share a
// sentence, on whichever side and in whichever language.
namespace lathe {

/// The sentenceKey()s of both sentences of each pair.
std::vector<std::uint64_t> sentenceKeysOf(const Translations& pairs);

bool hasSentenceIn(const Translation& pair, const TrainedInputs& sentences);

/// Removes the pairs that share a sentence with `others`, and returns their number.
std::int64_t dropShared(Translations& pairs, const Translations& others);

/// Removes and returns the pairs of each language pair that has only one distinct first sentence,
/// since retrieval among one candidate is always right.
Translations takeUnmeasurable(Translations& pairs);

/// Moves about `count` pairs out of `train`, none with a sentence in `inherited`. Pairs that are
/// linked by shared sentences move together. Where most pairs are linked, only those with the same
/// first sentence do, and the caller must dropShared() the rest.
Translations holdOutTranslations(Translations& train, std::int64_t count, std::int64_t seed,
                                 const TrainedInputs& inherited);

/// Removes and returns the pairs whose entry in `marks` is set.
Translations takeMarked(Translations& pairs, const std::vector<bool>& marks);

} // namespace lathe
