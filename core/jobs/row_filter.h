#pragma once

#include "jobs/scored_column.h"

namespace lathe {

/// Terms that must all hold for a row: a word of any cell, or such as score>0.9, city="New York" or
/// name:ltd.
class RowFilter {
public:
    /// Throws InputError for a comparison that cannot be made. `columns` must outlive the filter.
    RowFilter(std::string_view text, std::span<const ScoredColumn> columns);

    bool passes(std::span<const std::string_view> cells) const;

private:
    struct Term {
        std::size_t column = 0;
        std::string relation; ///< "" for a word
        std::string value;    ///< folded
        std::optional<double> number;
    };

    std::optional<std::size_t> findColumn(const std::string& name) const;
    Term comparison(const std::string& name, std::string relation, const std::string& value) const;
    Term wordOrComparison(const std::string& word) const;
    bool holds(const Term& term, std::span<const std::string_view> cells) const;

    std::span<const ScoredColumn> m_columns;
    std::vector<Term> m_terms;
};

} // namespace lathe
