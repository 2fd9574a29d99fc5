#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lathe {

/// Which of day and month comes first in a date that has its year last.
enum class DateOrder { Unseen, DayFirst, MonthFirst };

/// A date, a time of day or both, in seconds from 1970 or from midnight, as each order reads it.
/// An order has no value when it gives no date, as month first does for 31/12/2031.
struct WrittenTime {
    std::optional<double> dayFirst;
    std::optional<double> monthFirst;
    bool hasDate = false;

    /// The seconds under `order`. With Unseen there is a value only if the cell is unambiguous.
    std::optional<double> in(DateOrder order) const;
};

/// Reads "2031-04-30T17:05:00Z", "30/04/2031", "4/30/31 5:05 PM", "Wed, 30 Apr 2031",
/// "April 30th, 2031", "Apr 2031" and "17:05". Names of months and weekdays are English.
std::optional<WrittenTime> parseWrittenTime(std::string_view cell);

/// Formats seconds from 1970 as "2031-04-30", followed by " 17:05:00" unless it is midnight.
std::string formatDate(double seconds);
/// Formats seconds from midnight as "17:05:00".
std::string formatClock(double seconds);

inline constexpr double secondsPerDay = 86400;

} // namespace lathe
