#include "data/tables/workbooks/xlsx_formats.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/workbooks/workbook.h"

#include <chrono>
#include <cmath>
#include <map>

namespace lathe {
namespace {

constexpr std::size_t mostStyles = 1'000'000; // Excel allows 65,490
constexpr std::int64_t millisecondsOfDay = 86'400'000;

/// The first section of a number format code, in lower case, without its literal text, colours and
/// conditions.
std::string formatSymbols(std::string_view code)
{
    std::string symbols;
    for (std::size_t i = 0; i < code.size() && code[i] != ';'; ++i) {
        if (code[i] == '"' || code[i] == '[') {
            const std::size_t end =
                std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
            const std::string inside = lowered(code.substr(i + 1, end - i - 1));
            if (code[i] == '[' && !inside.empty() && inside.find_first_not_of("hms") == inside.npos)
                symbols += '[';
            i = end;
        } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
            ++i;
        } else {
            symbols += code[i];
        }
    }
    return replaced(lowered(symbols), "general", "");
}

std::string isoDate(std::chrono::sys_days day)
{
    const std::chrono::year_month_day date(day);
    const std::string digits =
        std::to_string(static_cast<int>(date.year()) * 10'000 +
                       static_cast<int>(static_cast<unsigned>(date.month()) * 100 +
                                        static_cast<unsigned>(date.day())));
    return digits.substr(0, 4) + "-" + digits.substr(4, 2) + "-" + digits.substr(6);
}

} // namespace

XlsxFormats::Format XlsxFormats::Format::ofCode(std::string_view code)
{
    const std::string symbols = formatSymbols(code);
    const auto has = [&](const char* letters) {
        return symbols.find_first_of(letters) != symbols.npos;
    };
    if (has("["))
        return {Kind::Duration};
    if (has("yd") || (has("m") && !has("hs")))
        return {Kind::Date};
    if (has("hs"))
        return {Kind::Clock};
    const bool padded = symbols.size() < 64 && code.find_first_not_of('0') == code.npos;
    return {Kind::Number, static_cast<std::uint8_t>(padded ? symbols.size() : 0)};
}

XlsxFormats::Format XlsxFormats::Format::builtIn(std::int64_t id)
{
    const auto within = [&](int least, int most) { return id >= least && id <= most; };
    if (within(18, 21) || within(32, 33) || id == 45 || id == 47)
        return {Kind::Clock};
    if (within(14, 22) || within(27, 36) || within(50, 58)) // ids from 27 on are East Asian
        return {Kind::Date};
    return {id == 46 ? Kind::Duration : Kind::Number};
}

void XlsxFormats::read(XmlReader& xml)
{
    std::map<std::int64_t, Format> custom;
    for (xml.nextElement(); xml.nextChild(0);) {
        const bool formats = xml.name() == "numFmts";
        const bool styles = xml.name() == "cellXfs";
        while ((formats || styles) && xml.nextChild(1)) {
            const std::int64_t id = parseInteger(xml.attribute("numFmtId")).value_or(0);
            if (formats && custom.size() < mostStyles)
                custom[id] = Format::ofCode(xml.attribute("formatCode"));
            else if (styles && m_styles.size() < mostStyles)
                m_styles.push_back(custom.contains(id) ? custom[id] : Format::builtIn(id));
        }
    }
}

std::string XlsxFormats::textOf(std::string_view stored, std::size_t style) const
{
    using namespace std::chrono;
    using enum Format::Kind;
    constexpr double lastDay = 2'958'465; // the end of 9999
    const Format format = style < m_styles.size() ? m_styles[style] : Format();
    const auto serial = format.kind == Number ? std::nullopt : parseNumber(stored);
    if (!serial || !(*serial >= -300'000 && *serial <= lastDay - 1462)) {
        std::string text = sheetNumber(stored);
        if (!text.empty() && text.size() < format.digits &&
            text.find_first_not_of("0123456789") == text.npos)
            text.insert(0, format.digits - text.size(), '0');
        return text;
    }
    const milliseconds time(std::llround(*serial * static_cast<double>(millisecondsOfDay)));
    if (format.kind == Duration || (format.kind == Clock && *serial < 1))
        return sheetClock(time.count());
    const days day = floor<days>(time);
    // Excel counts 29 February 1900, a day that did not exist.
    const sys_days start = m_startsIn1904                        ? sys_days(1904y / 1 / 1)
                           : day.count() > 0 && day.count() < 60 ? sys_days(1899y / 12 / 31)
                                                                 : sys_days(1899y / 12 / 30);
    const std::string date = isoDate(start + day);
    return time == day ? date : date + " " + sheetClock((time - day).count());
}

} // namespace lathe
