#pragma once

#include "data/tables/cells/number_cells.h"

#include <string>

namespace lathe {

/// A number, and the currency that was written beside it.
struct Amount {
    double value = 0;
    std::string currency; ///< "" for none; one name for all spellings, such as "EUR" for "€"
};

/// Parses a number as parseCellNumber() does, with any currency: "₹1,23,456", "EUR 150.50", "150,-
/// kr", "$ (3.50)", and "$ -", which is how a spreadsheet's accounting format shows 0.
std::optional<Amount> parseAmount(std::string_view cell, DecimalMark mark);

} // namespace lathe
