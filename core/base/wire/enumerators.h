#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace lathe {

/// Whether the value has a name in its enum. GCC and Clang print any other as a number in a cast.
template <auto Value>
constexpr bool isEnumerator()
{
    const std::string_view signature = __PRETTY_FUNCTION__;
    const std::string_view value = signature.substr(0, signature.find_first_of(";]"));
    return value[value.find_last_not_of("0123456789")] != ')';
}

/// Whether the value is one of its enum's own, which must all be below 32.
template <typename Enum>
bool isEnumerator(Enum value)
{
    constexpr std::uint32_t named = []<int... Number>(std::integer_sequence<int, Number...>)
    {
        return ((isEnumerator<static_cast<Enum>(Number)>() ? 1U << Number : 0U) | ...);
    }
    (std::make_integer_sequence<int, 32>());
    static_assert(!isEnumerator<static_cast<Enum>(32)>());
    const auto number = static_cast<std::uint64_t>(value);
    return number < 32 && (named >> number & 1U) != 0;
}

} // namespace lathe
