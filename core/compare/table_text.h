#pragma once

#include <string>
#include <vector>

namespace lathe {

/// A cell of a table that is to be pasted elsewhere.
struct TextCell {
    std::string text;
    bool isBold = false;
};

enum class TableMarkup { Csv, Markdown, Latex };

/// The table, whose first row is its header. Every cell stays text, whatever it holds. The LaTeX
/// needs the booktabs package.
std::string tableAsText(const std::vector<std::vector<TextCell>>& rows, TableMarkup markup);

} // namespace lathe
