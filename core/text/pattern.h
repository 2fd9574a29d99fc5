#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct pcre2_real_code_8;

namespace lathe {

/// A compiled regular expression over UTF-8, with Unicode classes. Threads may share it.
class Pattern {
public:
    enum class Syntax { Expression, Literal };

    explicit Pattern(const std::string& source, Syntax syntax = Syntax::Expression);

    /// Visits the text as non-empty pieces in order, each either a match or what lies between.
    void forEachPiece(std::string_view text,
                      const std::function<void(std::string_view, bool matched)>& visit) const;

private:
    std::shared_ptr<pcre2_real_code_8> m_code;
};

} // namespace lathe
