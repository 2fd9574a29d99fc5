#include "base/strings.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lathe {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replace = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view space = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(space);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string lowered(std::string_view text)
{
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator)
{
    std::string result;
    for (std::size_t i = 0; i < parts.size(); ++i)
        result.append(i == 0 ? "" : separator).append(parts[i]);
    return result;
}

std::vector<std::string> splitAt(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.emplace_back(text);
    return parts;
}

std::string replaced(std::string_view text, std::string_view old, std::string_view replacement)
{
    std::string result;
    result.reserve(text.size() + text.size() / 2);
    for (std::size_t at = 0; (at = text.find(old)) != text.npos;
         text.remove_prefix(at + old.size()))
        result.append(text, 0, at).append(replacement);
    result += text;
    return result;
}

std::size_t characterCount(std::string_view text)
{
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string inQuotes(std::string_view text)
{
    std::size_t end = std::min<std::size_t>(text.size(), 60);
    while (end < text.size() && (text[end] & 0xC0) == 0x80)
        ++end;
    return "'" + printable(text.substr(0, end)) + (end < text.size() ? "…'" : "'");
}

std::string printable(std::string_view text)
{
    std::string result;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >= 0x20 && byte != 0x7F)
            result += letter;
        else if (letter == '\n' || letter == '\t')
            result += letter == '\n' ? "\\n" : "\\t";
        else
            result += {'\\', 'x', "01234567"[byte >> 4], "0123456789abcdef"[byte & 15]};
    }
    return result;
}

std::string asOnTerminal(std::string_view output)
{
    std::string shown;
    std::size_t lineStart = 0;
    for (bool returned = false; !output.empty(); output.remove_prefix(1)) {
        const std::size_t end =
            output.starts_with("\x1B[") ? output.find_first_not_of("0123456789;?", 2) : output.npos;
        if (end != output.npos && output[end] >= '@' && output[end] <= '~') {
            output.remove_prefix(end);
        } else if (output.front() == '\r') {
            returned = true;
        } else {
            if (std::exchange(returned, false) && output.front() != '\n')
                shown.resize(lineStart);
            shown += output.front();
            lineStart = output.front() == '\n' ? shown.size() : lineStart;
        }
    }
    return shown;
}

std::string nearest(std::string_view text, const std::vector<std::string>& candidates)
{
    constexpr std::size_t compared = 200;
    const std::string wanted = lowered(text.substr(0, compared));
    std::string_view best;
    std::size_t fewest = std::string::npos;
    for (const std::string_view candidate : candidates) {
        const std::size_t edits = editDistance(wanted, lowered(candidate.substr(0, compared)));
        best = edits < fewest ? candidate : best;
        fewest = std::min(fewest, edits);
    }
    return std::string(best);
}

Message quotedList(std::vector<std::string> texts)
{
    constexpr std::ptrdiff_t mostListed = 12;
    const std::ptrdiff_t more = std::ssize(texts) - mostListed;
    texts.resize(std::min(std::ssize(texts), mostListed));
    std::ranges::transform(texts, texts.begin(), inQuotes);
    const std::string listed = joined(texts, ", ");
    return more > 0 ? msg("%1 and %2 more", listed, more) : verbatim(listed);
}

std::string csvText(std::string_view text)
{
    std::string cell(text);
    if (cell.find_first_of("=+-@\t\r") == 0)
        cell.insert(0, "'");
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos)
        return cell;
    return '"' + replaced(cell, "\"", "\"\"") + '"';
}

std::string shellWord(std::string_view text)
{
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos)
        return std::string(text);
    return "'" + replaced(text, "'", "'\\''") + "'";
}

} // namespace lathe
