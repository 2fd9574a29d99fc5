#pragma once

#include "linkage/scores/rivals.h"

#include <optional>

namespace lathe {

/// A label that cannot hold together with others.
struct Contradiction {
    enum class Kind {
        BothAnswers,   ///< `other` gives the same pair the other answer
        SecondPartner, ///< `other` gives one of its records a match, and the relation allows one
        Chain          ///< it says no to records of one table that other labels join
    };

    Kind kind = Kind::BothAnswers;
    std::size_t label = 0;
    std::size_t other = 0;
};

/// The first contradiction among labels of records below `records`, if there is one.
std::optional<Contradiction> findContradiction(std::span<const PairLabel> labels,
                                               std::size_t records, bool isOneTable,
                                               Relation relation);

} // namespace lathe
