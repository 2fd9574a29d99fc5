#pragma once

#include <cstdint>
#include <string>

namespace lathe {

/// A CSV table of generated pairs of businesses: name, address and country on each side, and a
/// label. Matches differ by typos, abbreviations and missing parts. Most other pairs are hard:
/// a branch in another city, a neighbour at the same address, or a firm with a similar name.
std::string generateBusinessPairs(int rows, std::int64_t seed);

/// Two CSV tables of generated businesses, and the pairs of their ids that are one business.
struct BusinessTables {
    std::string customers;
    std::string suppliers;
    std::string truth;
};

/// About half of each table's businesses are in the other, and some have a lookalike there.
BusinessTables generateBusinessTables(int businesses, std::int64_t seed);

} // namespace lathe
