#include "text/pair_format.h"

namespace lathe {

std::pair<std::size_t, std::size_t> longestFirst(std::size_t left, std::size_t right,
                                                 std::size_t room)
{
    if (left + right <= room)
        return {left, right};
    const std::size_t shorter = std::min({left, right, room / 2});
    return left <= right ? std::pair(shorter, room - shorter) : std::pair(room - shorter, shorter);
}

EncodedPair PairFormat::join(std::span<const TokenId> left, std::span<const TokenId> right,
                             std::size_t maxLength) const
{
    const std::size_t room = maxLength - std::min(maxLength, specialTokens());
    const auto [keptLeft, keptRight] = longestFirst(left.size(), right.size(), room);
    EncodedPair pair;
    pair.ids.reserve(keptLeft + keptRight + specialTokens());
    using Part = std::span<const TokenId>;
    for (const Part part :
         {Part(before), left.first(keptLeft), Part(between), right.first(keptRight), Part(after)})
        pair.ids.insert(pair.ids.end(), part.begin(), part.end());
    pair.firstSegment = secondSegment ? before.size() + keptLeft + between.size() : pair.ids.size();
    return pair;
}

} // namespace lathe
