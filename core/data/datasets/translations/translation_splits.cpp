#include "data/datasets/translations/translation_splits.h"

#include "data/datasets/splits.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

namespace lathe {
namespace {

/// For each pair, a key common to its connected component, where shared sentences link pairs. If
/// the component has a key in `inherited`, that one is used, so that drawHoldout() skips it whole.
std::vector<std::uint64_t> keysOfLinkedPairs(const Translations& pairs,
                                             const TrainedInputs& inherited)
{
    std::vector<std::size_t> parents(pairs.size());
    std::iota(parents.begin(), parents.end(), std::size_t{0});
    const auto rootOf = [&](std::size_t pair) {
        while (parents[pair] != pair)
            pair = parents[pair] = parents[parents[pair]];
        return pair;
    };
    std::unordered_map<std::uint64_t, std::size_t> firstPairs;
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
        for (const std::uint64_t key : pairs[pair].keys) {
            const std::size_t other = rootOf(firstPairs.try_emplace(key, pair).first->second);
            parents[rootOf(pair)] = other;
        }
    }
    std::vector<std::uint64_t> keys(pairs.size());
    std::ranges::transform(pairs, keys.begin(),
                           [](const Translation& pair) { return pair.keys[0]; });
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
        for (const std::uint64_t key : pairs[pair].keys) {
            if (inherited.contains(key))
                keys[rootOf(pair)] = key;
        }
    }
    for (std::size_t pair = 0; pair < pairs.size(); ++pair)
        keys[pair] = keys[rootOf(pair)];
    return keys;
}

/// For each pair, the key of its first sentence, or that of its second if that is inherited.
std::vector<std::uint64_t> keysOfFirstSentences(const Translations& pairs,
                                                const TrainedInputs& inherited)
{
    std::vector<std::uint64_t> keys(pairs.size());
    std::ranges::transform(pairs, keys.begin(), [&](const Translation& pair) {
        return pair.keys[inherited.contains(pair.keys[1]) ? 1 : 0];
    });
    return keys;
}

} // namespace

std::vector<std::uint64_t> sentenceKeysOf(const Translations& pairs)
{
    std::vector<std::uint64_t> keys;
    keys.reserve(2 * pairs.size());
    for (const Translation& pair : pairs)
        keys.insert(keys.end(), pair.keys.begin(), pair.keys.end());
    return keys;
}

bool hasSentenceIn(const Translation& pair, const TrainedInputs& sentences)
{
    return sentences.contains(pair.keys[0]) || sentences.contains(pair.keys[1]);
}

std::int64_t dropShared(Translations& pairs, const Translations& others)
{
    const TrainedInputs sentences(sentenceKeysOf(others));
    return static_cast<std::int64_t>(std::erase_if(
        pairs, [&](const Translation& pair) { return hasSentenceIn(pair, sentences); }));
}

Translations takeMarked(Translations& pairs, const std::vector<bool>& marks)
{
    Translations taken;
    Translations all = std::exchange(pairs, {});
    for (std::size_t i = 0; i < all.size(); ++i)
        (marks[i] ? taken : pairs).push_back(std::move(all[i]));
    return taken;
}

Translations takeUnmeasurable(Translations& pairs)
{
    using Languages = std::array<std::size_t, 2>;
    std::map<Languages, std::uint64_t> firstKeys;
    std::map<Languages, bool> hasOthers;
    for (const Translation& pair : pairs) {
        if (firstKeys.try_emplace(pair.languages, pair.keys[0]).first->second != pair.keys[0])
            hasOthers[pair.languages] = true;
    }
    std::vector<bool> marks(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i)
        marks[i] = !hasOthers[pairs[i].languages];
    return takeMarked(pairs, marks);
}

Translations holdOutTranslations(Translations& train, std::int64_t count, std::int64_t seed,
                                 const TrainedInputs& inherited)
{
    const std::vector<std::int32_t> oneClass(train.size());
    const double fraction = static_cast<double>(count) / static_cast<double>(train.size());
    const auto draw = [&](const std::vector<std::uint64_t>& keys) {
        return drawHoldout({oneClass, keys}, {fraction, seed}, inherited).held;
    };
    const std::vector<bool> linked = draw(keysOfLinkedPairs(train, inherited));
    const std::vector<bool> single = draw(keysOfFirstSentences(train, inherited));
    const auto linkedCount = std::ranges::count(linked, true);
    const auto singleCount = std::ranges::count(single, true);
    const bool fits = linkedCount * 2 >= singleCount && linkedCount <= 2 * singleCount;
    return takeMarked(train, fits ? linked : single);
}

} // namespace lathe
