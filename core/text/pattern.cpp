#include "text/pattern.h"

#include "base/error.h"
#include "base/strings.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace lathe {

Pattern::Pattern(const std::string& source, Syntax syntax)
{
    const std::uint32_t options =
        PCRE2_UTF |
        (syntax == Syntax::Literal ? PCRE2_LITERAL : PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C);
    int code = 0;
    PCRE2_SIZE offset = 0;
    m_code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source.data()), source.size(), options,
                               &code, &offset, nullptr),
                 pcre2_code_free);
    if (!m_code)
        throw FormatFault(msg("the pattern %1 is not valid", inQuotes(source)));
    pcre2_jit_compile(m_code.get(), PCRE2_JIT_COMPLETE);
}

void Pattern::forEachPiece(std::string_view text,
                           const std::function<void(std::string_view, bool)>& visit) const
{
    const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(
        pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    std::size_t done = 0;
    while (done < text.size()) {
        // The first call checks the whole text; checking on each would take quadratic time.
        const std::uint32_t options = PCRE2_NOTEMPTY | (done > 0 ? PCRE2_NO_UTF_CHECK : 0);
        const int found = pcre2_match(m_code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()),
                                      text.size(), done, options, match.get(), nullptr);
        if (found == PCRE2_ERROR_NOMATCH)
            return visit(text.substr(done), false);
        if (found < 0)
            throw InputError(msg("The tokenizer's pattern cannot split %1.", inQuotes(text)));
        const PCRE2_SIZE* span = pcre2_get_ovector_pointer(match.get());
        if (span[0] > done)
            visit(text.substr(done, span[0] - done), false);
        visit(text.substr(span[0], span[1] - span[0]), true);
        done = span[1];
    }
}

} // namespace lathe
