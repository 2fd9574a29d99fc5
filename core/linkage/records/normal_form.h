#pragma once

#include <string>
#include <string_view>

namespace lathe {

/// How much of a cell is compared, in bytes of its normal form.
inline constexpr std::size_t maxComparedBytes = 400;

/// A cell as it is compared: transliterated into Latin letters, in lower case, without accents, and
/// with single spaces between its words. Punctuation inside a code is dropped, so "KX-TS108" is
/// "kxts108", and "6.0" is "6". Threads may call it at once.
std::string normalForm(std::string_view cell);

bool hasDigit(std::string_view word);

/// Calls `take` with each word of a normal form.
template <typename Take>
void forEachWord(std::string_view text, const Take& take)
{
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(' ', start), text.size());
        take(text.substr(start, end - start));
        start = end + 1;
    }
}

} // namespace lathe
