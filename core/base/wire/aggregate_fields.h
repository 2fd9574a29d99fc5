#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

namespace lathe {

/// Converts to any type, so that it can stand for any field while the fields are counted.
template <std::size_t Index>
struct AnyField {
    template <typename Field>
    operator Field() const;
};

/// The most initialisers that a struct takes, counted down from the length of `Index`.
template <typename Struct, std::size_t... Index>
constexpr std::size_t countFields(std::index_sequence<Index...>)
{
    if constexpr (requires { Struct{AnyField<Index>{}...}; })
        return sizeof...(Index);
    else
        return countFields<Struct>(std::make_index_sequence<sizeof...(Index) - 1>());
}

#define LATHE_TIE_FIELDS(COUNT, ...)                                                               \
    if constexpr (count == (COUNT)) {                                                              \
        auto& [__VA_ARGS__] = value;                                                               \
        return std::tie(__VA_ARGS__);                                                              \
    }

/// A tuple of references to the fields of a plain struct, of which it may have 20. A wrong count
/// fails to compile, so no field is ever left out.
template <typename Struct>
auto tieFields([[maybe_unused]] Struct& value)
{
    constexpr std::size_t count =
        countFields<std::remove_const_t<Struct>>(std::make_index_sequence<20>());
    if constexpr (count == 0) {
        static_assert(std::is_empty_v<Struct>);
        return std::tuple();
    }
    LATHE_TIE_FIELDS(1, a)
    LATHE_TIE_FIELDS(2, a, b)
    LATHE_TIE_FIELDS(3, a, b, c)
    LATHE_TIE_FIELDS(4, a, b, c, d)
    LATHE_TIE_FIELDS(5, a, b, c, d, e)
    LATHE_TIE_FIELDS(6, a, b, c, d, e, f)
    LATHE_TIE_FIELDS(7, a, b, c, d, e, f, g)
    LATHE_TIE_FIELDS(8, a, b, c, d, e, f, g, h)
    LATHE_TIE_FIELDS(9, a, b, c, d, e, f, g, h, i)
    LATHE_TIE_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    LATHE_TIE_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    LATHE_TIE_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    LATHE_TIE_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    LATHE_TIE_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    LATHE_TIE_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    LATHE_TIE_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    LATHE_TIE_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    LATHE_TIE_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    LATHE_TIE_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    LATHE_TIE_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
}

#undef LATHE_TIE_FIELDS

} // namespace lathe
