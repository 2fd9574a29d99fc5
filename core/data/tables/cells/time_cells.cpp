#include "data/tables/cells/time_cells.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>

namespace lathe {
namespace {

constexpr std::size_t longestTime = 64;
constexpr std::string_view timeDigits = "0123456789";
constexpr std::string_view timeLetters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::array<std::string_view, 12> monthNames{
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};
constexpr std::array<std::string_view, 7> weekdayNames{
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};

std::string_view takeRun(std::string_view& text, std::string_view characters)
{
    const std::string_view run = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(run.size());
    return run;
}

bool takeOneOf(std::string_view& text, std::initializer_list<std::string_view> words)
{
    const auto* found =
        std::ranges::find_if(words, [&](auto each) { return text.starts_with(each); });
    text.remove_prefix(found == words.end() ? 0 : found->size());
    return found != words.end();
}

int valueOfDigits(std::string_view digits)
{
    return static_cast<int>(parseInteger(digits).value_or(0));
}

/// The position, from 1, of the name that `word` abbreviates with three letters or more; else 0.
int positionOfName(std::span<const std::string_view> names, std::string_view word)
{
    const auto found =
        std::ranges::find_if(names, [&](auto name) { return name.starts_with(word); });
    return word.size() < 3 || found == names.end() ? 0
                                                   : static_cast<int>(found - names.begin()) + 1;
}

/// Consumes a time zone such as "z", "utc", "+01", "-0130" or "gmt+01:30", and returns its offset
/// in seconds; 0 when there is none.
double takeZone(std::string_view& text)
{
    takeRun(text, " ");
    takeOneOf(text, {"z", "utc", "gmt"});
    const double sign = text.starts_with('-') ? -1 : 1;
    std::string_view rest = text;
    if (!takeOneOf(rest, {"+", "-"}))
        return 0;
    std::string digits(takeRun(rest, "0123456789:"));
    std::erase(digits, ':');
    if (digits.empty() || digits.size() > 4)
        return 0;
    text = rest;
    const int offset = valueOfDigits(digits) * (digits.size() <= 2 ? 100 : 1);
    const int minutes = offset / 100 * 60 + offset % 100;
    return sign * 60 * minutes;
}

/// Takes a time of day, with its zone, from the start of `text`.
std::optional<double> takeClock(std::string_view& text)
{
    const std::string_view hours = takeRun(text, timeDigits);
    const std::string_view minutes = takeOneOf(text, {":"}) ? takeRun(text, timeDigits) : "00";
    const std::string_view seconds = takeOneOf(text, {":"}) ? takeRun(text, timeDigits) : "00";
    if (hours.empty() || hours.size() > 2 || minutes.size() != 2 || seconds.size() != 2)
        return std::nullopt;
    double time = valueOfDigits(minutes) * 60 + valueOfDigits(seconds);
    if (takeOneOf(text, {".", ","}))
        time += parseNumber("0." + std::string(takeRun(text, timeDigits))).value_or(0);
    int hour = valueOfDigits(hours);
    takeRun(text, " ");
    if (const bool afternoon = text.starts_with('p');
        takeOneOf(text, {"am", "pm", "a.m.", "p.m."})) {
        if (hour > 12)
            return std::nullopt;
        hour = hour % 12 + (afternoon ? 12 : 0);
    }
    return time + 3600.0 * hour - takeZone(text);
}

/// Where the hours of a time of day start: before the first colon, or before "am" or "pm".
std::size_t findClock(std::string_view text)
{
    std::size_t end = text.find(':');
    for (const char* half : {"am", "pm", "a.m.", "p.m."})
        end = std::min(end, text.find(half));
    if (end == std::string_view::npos)
        return end;
    return trimmed(text.substr(0, end)).find_last_not_of(timeDigits) + 1;
}

std::optional<double> secondsAt(std::string_view year, int month, std::string_view day)
{
    if ((year.size() != 2 && year.size() != 4) || day.size() > 2 || month > 12)
        return std::nullopt;
    const int written = valueOfDigits(year);
    const int century = year.size() == 4 ? 0 : written < 69 ? 2000 : 1900; // as POSIX has it
    const auto date = std::chrono::year(century + written) / month / valueOfDigits(day);
    if (!date.ok())
        return std::nullopt;
    return secondsPerDay *
           static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// The numbers of a date in their order, and its month if that has a name.
struct DateFields {
    std::array<std::string_view, 3> numbers;
    std::size_t count = 0;
    int month = 0;
    std::string separators; ///< between the numbers
};

std::optional<DateFields> splitDate(std::string_view text)
{
    DateFields fields;
    while (!text.empty()) {
        const std::string_view gap = takeRun(text, " ,./-");
        if (const std::string_view digits = takeRun(text, timeDigits); !digits.empty()) {
            if (fields.count == fields.numbers.size() || digits.size() > 4)
                return std::nullopt;
            fields.separators += fields.count > 0 ? trimmed(gap) : "";
            fields.numbers[fields.count++] = digits;
            takeOneOf(text, {"st", "nd", "rd", "th"});
        } else if (!text.empty()) {
            const std::string_view word = takeRun(text, timeLetters);
            if (const int month = positionOfName(monthNames, word); month > 0 && fields.month == 0)
                fields.month = month;
            else if (word != "t" && word != "of" && word != "at" &&
                     positionOfName(weekdayNames, word) == 0)
                return std::nullopt;
        }
    }
    return fields;
}

WrittenTime readDate(const DateFields& fields)
{
    const auto& [first, second, third] = fields.numbers;
    const auto certain = [](std::optional<double> date) { return WrittenTime{date, date, true}; };
    if (fields.month > 0 && fields.count == 1 && first.size() == 4)
        return certain(secondsAt(first, fields.month, "1"));
    if (fields.month > 0 && fields.count == 2)
        return certain(first.size() == 4 ? secondsAt(first, fields.month, second)
                                         : secondsAt(second, fields.month, first));
    if (fields.month > 0 || fields.count != 3 || fields.separators.size() != 2 ||
        fields.separators.find(',') != std::string::npos)
        return {};
    if (first.size() == 4)
        return certain(secondsAt(first, valueOfDigits(second), third));
    // 31-04-30 may have its year first, and 1.2.10 is a version.
    const bool padded = first.size() == 2 && second.size() == 2;
    if (third.size() == 2 && fields.separators != "//" && !(fields.separators == ".." && padded))
        return {};
    return {secondsAt(third, valueOfDigits(second), first),
            secondsAt(third, valueOfDigits(first), second), true};
}

std::string twoDigits(std::int64_t value)
{
    return (value < 10 ? "0" : "") + std::to_string(value);
}

} // namespace

std::optional<double> WrittenTime::in(DateOrder order) const
{
    if (order != DateOrder::Unseen)
        return order == DateOrder::DayFirst ? dayFirst : monthFirst;
    if (dayFirst && monthFirst && dayFirst != monthFirst)
        return std::nullopt;
    return dayFirst ? dayFirst : monthFirst;
}

std::optional<WrittenTime> parseWrittenTime(std::string_view cell)
{
    if (cell.size() > longestTime || cell.find_first_of(timeDigits) == std::string_view::npos)
        return std::nullopt;
    std::string text = lowered(trimmed(cell));
    for (const char* space : {"\u00A0", "\u202F"}) {
        if (text.find(space) != std::string::npos)
            text = replaced(text, space, " ");
    }
    std::optional<double> clock;
    if (const std::size_t start = findClock(text); start != std::string::npos) {
        std::string_view rest = std::string_view(text).substr(start);
        clock = takeClock(rest);
        if (!clock)
            return std::nullopt;
        text.replace(start, text.size() - rest.size() - start, " ");
        if (trimmed(text).empty())
            return WrittenTime{clock, clock};
    }
    const auto fields = splitDate(text);
    WrittenTime time = fields ? readDate(*fields) : WrittenTime();
    for (std::optional<double>* reading : {&time.dayFirst, &time.monthFirst}) {
        if (*reading)
            **reading += clock.value_or(0);
    }
    return time.dayFirst || time.monthFirst ? std::optional(time) : std::nullopt;
}

std::string formatDate(double seconds)
{
    const std::chrono::sys_seconds time{std::chrono::seconds(std::llround(seconds))};
    const auto midnight = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(midnight);
    const int year = static_cast<int>(date.year());
    const auto rest = static_cast<double>((time - midnight).count());
    return twoDigits(year / 100) + twoDigits(year % 100) + "-" +
           twoDigits(static_cast<unsigned>(date.month())) + "-" +
           twoDigits(static_cast<unsigned>(date.day())) + (rest > 0 ? " " + formatClock(rest) : "");
}

std::string formatClock(double seconds)
{
    const std::int64_t whole = std::llround(seconds < 0 ? seconds + secondsPerDay : seconds);
    return twoDigits(whole / 3600) + ":" + twoDigits(whole / 60 % 60) + ":" + twoDigits(whole % 60);
}

} // namespace lathe
