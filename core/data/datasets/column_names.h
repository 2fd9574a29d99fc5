#pragma once

#include <string_view>

namespace lathe {

/// What a column's name says about its values.
enum class NameHint {
    None,
    Key,        ///< id, customer_no, Account Number, customerid
    Entity,     ///< a thing that keys identify: customer, invoice
    MaybeKey,   ///< ends like a key's name, but so do Reynolds number and humid
    Time,       ///< timestamp, created_at
    Measurement ///< temperature_c, dose (mg), age
};

/// Classifies a column's name by its English words, ignoring case and spacing.
NameHint hintOfName(std::string_view name);

/// Whether a column's name says that it holds names or addresses, which do not count as free text.
bool namesThings(std::string_view name);

} // namespace lathe
