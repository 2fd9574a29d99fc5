#include "compare/table_text.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <map>

namespace lathe {
namespace {

std::string markdownCell(const TextCell& cell)
{
    const std::string& text = cell.text;
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto isLetter = [&](std::size_t at) {
            return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
        };
        // Inside a word, an underscore is no emphasis.
        if (std::string_view("\\`*[]<>|~&$").find(text[i]) != std::string_view::npos ||
            (text[i] == '_' && !(isLetter(i - 1) && isLetter(i + 1))))
            escaped += '\\';
        escaped += text[i] == '\n' || text[i] == '\r' ? ' ' : text[i];
    }
    return cell.isBold ? "**" + escaped + "**" : escaped;
}

std::string latexCell(const TextCell& cell)
{
    // A row that starts with [ or * would be an argument of the line break before it.
    static const std::map<char, std::string> commands{{'\\', "\\textbackslash{}"},
                                                      {'~', "\\textasciitilde{}"},
                                                      {'^', "\\textasciicircum{}"},
                                                      {'<', "\\textless{}"},
                                                      {'>', "\\textgreater{}"},
                                                      {'|', "\\textbar{}"},
                                                      {'[', "{[}"},
                                                      {'*', "{*}"},
                                                      {'\n', " "},
                                                      {'\r', " "}};
    std::string escaped;
    for (const char letter : cell.text) {
        if (std::string_view("&%$#_{}").find(letter) != std::string_view::npos)
            escaped += '\\';
        escaped += commands.contains(letter) ? commands.at(letter) : std::string(1, letter);
    }
    escaped = replaced(escaped, "±", "$\\pm$");
    return cell.isBold ? "\\textbf{" + escaped + "}" : escaped;
}

bool startsWithNumber(const std::string& text)
{
    return parseNumber(text.substr(0, text.find(' '))).has_value();
}

std::string csvCellOf(const TextCell& cell)
{
    return parseNumber(cell.text) ? cell.text : csvText(cell.text);
}

} // namespace

std::string tableAsText(const std::vector<std::vector<TextCell>>& rows, TableMarkup markup)
{
    const auto linesOf = [&](std::size_t from, std::size_t to,
                             std::string (*cellText)(const TextCell&), const char* start,
                             const char* between, const char* end) {
        std::string lines;
        for (std::size_t row = from; row < to; ++row) {
            std::vector<std::string> cells(rows[row].size());
            std::ranges::transform(rows[row], cells.begin(), cellText);
            lines.append(start).append(joined(cells, between)).append(end);
        }
        return lines;
    };
    if (markup == TableMarkup::Csv)
        return linesOf(0, rows.size(), csvCellOf, "", ",", "\n");
    std::string alignment;
    for (std::size_t column = 0; column < rows.at(0).size(); ++column) {
        const bool isNumeric =
            std::all_of(rows.begin() + 1, rows.end(), [&](const std::vector<TextCell>& row) {
                return row[column].text.empty() || startsWithNumber(row[column].text);
            });
        alignment += markup == TableMarkup::Latex ? (isNumeric ? "r" : "l")
                                                  : (isNumeric ? " ---: |" : " --- |");
    }
    if (markup == TableMarkup::Markdown)
        return linesOf(0, 1, markdownCell, "| ", " | ", " |\n") + "|" + alignment + "\n" +
               linesOf(1, rows.size(), markdownCell, "| ", " | ", " |\n");
    return "\\begin{tabular}{" + alignment + "}\n\\toprule\n" +
           linesOf(0, 1, latexCell, "", " & ", " \\\\\n") + "\\midrule\n" +
           linesOf(1, rows.size(), latexCell, "", " & ", " \\\\\n") +
           "\\bottomrule\n\\end{tabular}\n";
}

} // namespace lathe
