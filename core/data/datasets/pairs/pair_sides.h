#pragma once

#include "data/datasets/pairs/pair_columns.h"
#include "data/datasets/pairs/pair_partners.h"

namespace lathe {

/// The columns that the two records of a pair can be made of.
struct RecordColumns {
    struct Source {
        const TableReader& table;
        const std::vector<SampledColumn>& columns;

        /// Looks up the `wanted` columns. Throws InputError, blaming the option `key`, for a
        /// missing one.
        SampledColumns find(const std::vector<ColumnRef>& wanted, const std::string& key) const;
    };

    Source left;
    Source right; ///< the same as `left`, unless two tables are joined
    Pairing pairing;

    bool isOneFile() const { return &left.table == &right.table; }
};

/// Chooses the two records' columns: those that `given` names, else those that a model was
/// `trained` on, else those that clearly pair up. Otherwise throws an InputError with choices.
/// `label` and `trained` may be null.
std::vector<Partners> chooseSides(const PairColumns& given, const RecordColumns& offer,
                                  const SampledColumn* label, const PairColumns* trained,
                                  ColumnRemarks& remarks);

} // namespace lathe
