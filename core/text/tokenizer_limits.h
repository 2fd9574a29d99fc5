#pragma once

#include <cstdint>
#include <string_view>

namespace lathe {

/// Tables by id are as long as the highest id, whatever the file's size.
inline constexpr std::int64_t maxTokenIds = 1 << 24;
inline constexpr std::size_t longestPieceBytes = 16'000;
inline constexpr std::size_t maxTokenizerStages = 1000;
inline constexpr std::size_t maxPairTokens = 1000;
/// The bytes that a stage may put in the place of one character.
inline constexpr std::size_t longestInsertion = 256;
/// NFKC makes one character 11 times as long, and none more.
inline constexpr std::size_t maxTextGrowth = 64;

/// Throws InputError with the cause alone.
void requireUsablePiece(std::string_view piece, std::int64_t id);

} // namespace lathe
