#pragma once

#include <cstdint>
#include <string_view>

namespace lathe {

/// The limit on token ids. Tables indexed by id grow with the highest id, whatever the file's size.
inline constexpr std::int64_t maxTokenIds = 1 << 24;
inline constexpr std::size_t longestPieceBytes = 16'000;
inline constexpr std::size_t maxTokenizerStages = 1000;
inline constexpr std::size_t maxPairTokens = 1000;
/// The most bytes that a stage may put in the place of one character.
inline constexpr std::size_t longestInsertion = 256;
/// How many times longer a tokenizer's stages may make a text. NFKC's worst case is 11.
inline constexpr std::size_t maxTextGrowth = 64;

/// Throws FormatFault for an id or a piece's length beyond the limits above.
void requireUsablePiece(std::string_view piece, std::int64_t id);

} // namespace lathe
