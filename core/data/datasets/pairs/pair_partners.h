#pragma once

#include "data/datasets/pairs/pair_samples.h"

namespace lathe {

/// Two columns that hold the same field, such as name_a and name_b.
struct Partners {
    const SampledColumn* left = nullptr;
    const SampledColumn* right = nullptr;
    std::string field;

    /// Whether the two columns hold row or cluster ids, which do not describe a record.
    bool areKeys() const;
};

/// Which columns go together, as far as their names say.
struct Pairing {
    std::vector<Partners> partners; ///< keys included
    /// Columns of one file that a second naming convention pairs, such as phone1 and phone2 beside
    /// name_a and name_b. Both may belong to the same record.
    std::vector<Partners> doubtful;
    /// The columns without a partner, except keys and flags. For one file the two lists are equal.
    SampledColumns spareLeft;
    SampledColumns spareRight;

    /// The partners, and then the doubtful ones.
    std::vector<Partners> all() const;
};

Pairing pairWithinFile(const SampledColumns& columns);
/// Pairs the columns of two tables by name, or by position if neither has a header and both have
/// the same number of columns.
Pairing pairAcrossTables(const SampledColumns& left, const SampledColumns& right);

SampledColumns leftsOf(const std::vector<Partners>& partners);
SampledColumns rightsOf(const std::vector<Partners>& partners);
std::vector<Partners> withoutKeys(std::vector<Partners> partners);

} // namespace lathe
