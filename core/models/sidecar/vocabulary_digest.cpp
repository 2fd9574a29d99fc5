#include "models/sidecar/vocabulary_digest.h"

#include "base/strings.h"

#include <charconv>

namespace lathe {
namespace {

template <typename Visit>
void forEachEntry(const Tokenizer& tokenizer, Visit visit)
{
    const Vocabulary& vocabulary = tokenizer.stages().model->vocabulary();
    for (const auto& [piece, id] : vocabulary)
        visit(piece, id);
    for (const AddedToken& token : tokenizer.stages().addedTokens) {
        if (vocabulary.find(token.text) != token.id)
            visit(token.text, token.id);
    }
}

/// FNV-1a. It only locates a change; the file's SHA-256 is what detects one.
std::uint64_t entryHash(std::string_view piece, TokenId id)
{
    std::uint64_t hash = 0xCBF29CE484222325 ^ (static_cast<std::uint64_t>(id) * 0x9E3779B97F4A7C15);
    for (const unsigned char byte : piece)
        hash = (hash ^ byte) * 0x100000001B3;
    return hash ^ (hash >> 29);
}

} // namespace

VocabularyDigest VocabularyDigest::of(const Tokenizer& tokenizer)
{
    VocabularyDigest digest{tokenizer.vocabularySize()};
    forEachEntry(tokenizer, [&](const std::string& piece, TokenId id) {
        digest.sum += entryHash(piece, id);
        digest.weightedSum += entryHash(piece, id) * static_cast<std::uint64_t>(id);
    });
    return digest;
}

VocabularyDigest VocabularyDigest::fromJson(const Json& json)
{
    const auto number = [&](const char* key) {
        const std::string text = json.at(key);
        std::uint64_t value = 0;
        std::from_chars(text.data(), text.data() + text.size(), value);
        return value;
    };
    return {json.at("size"), number("sum"), number("weighted_sum")};
}

Json VocabularyDigest::toJson() const
{
    return {{"size", size},
            {"sum", std::to_string(sum)},
            {"weighted_sum", std::to_string(weightedSum)}};
}

Message VocabularyDigest::changeIn(const Tokenizer& tokenizer) const
{
    const VocabularyDigest live = of(tokenizer);
    if (live.size != size)
        return msg("The vocabulary had %1 entries, and now has %2.", size, live.size);
    if (live.sum == sum && live.weightedSum == weightedSum)
        return {};
    Message change = msg("Entries of the vocabulary have changed.");
    // When one entry changes, the second sum moves by its id times what the first does.
    forEachEntry(tokenizer, [&](const std::string& piece, TokenId id) {
        if ((live.sum - sum) * static_cast<std::uint64_t>(id) == live.weightedSum - weightedSum)
            change =
                msg("The vocabulary's entry %1 has changed, and is now %2.", id, inQuotes(piece));
    });
    return change;
}

} // namespace lathe
