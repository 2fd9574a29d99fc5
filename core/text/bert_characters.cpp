#include "text/bert_characters.h"

#include <utf8proc.h>

#include <algorithm>

namespace lathe {
namespace {

/// Ranges whose marks, punctuation and format characters all came after Unicode 8.
constexpr std::pair<char32_t, char32_t> laterCharacters[] = {
    {0x61D, 0x61D},     {0x7FD, 0x7FD},     {0x890, 0x8E2},     {0x9FD, 0x9FE},
    {0xA76, 0xA76},     {0xAFA, 0xAFF},     {0xB55, 0xB55},     {0xC04, 0xC3C},
    {0xC77, 0xC77},     {0xC84, 0xC84},     {0xD00, 0xD00},     {0xD3B, 0xD3C},
    {0xD81, 0xD81},     {0xEBA, 0xEBA},     {0xECE, 0xECE},     {0x180F, 0x1886},
    {0x1ABF, 0x1ACE},   {0x1B7D, 0x1B7E},   {0x1DF6, 0x1DFB},   {0x2E43, 0x2E5D},
    {0xA82C, 0xA82C},   {0xA8C5, 0xA8C5},   {0xA8FF, 0xA8FF},   {0xA9BD, 0xA9BD},
    {0x10D24, 0x10F89}, {0x11070, 0x11074}, {0x110C2, 0x110CD}, {0x111CF, 0x111CF},
    {0x1123E, 0x11241}, {0x1133B, 0x1133B}, {0x11438, 0x1145E}, {0x11660, 0x1166C},
    {0x116B9, 0x116B9}, {0x1182F, 0x11FFF}, {0x12FF1, 0x13455}, {0x16E97, 0x16F4F},
    {0x16FE2, 0x16FE4}, {0x1CF00, 0x1CF46}, {0x1E000, 0x1E4EF}, {0x1E944, 0x1E95F}};

bool wasInCategories(char32_t code, utf8proc_category_t first, utf8proc_category_t last)
{
    // Three characters have moved to another category since.
    const utf8proc_category_t category =
        code == 0x166D || code == 0x111C9 ? UTF8PROC_CATEGORY_PO
        : code == 0x1734                  ? UTF8PROC_CATEGORY_MN
                                          : utf8proc_category(static_cast<utf8proc_int32_t>(code));
    if (category < first || category > last)
        return false;
    const auto* range =
        std::ranges::lower_bound(laterCharacters, code, {}, &std::pair<char32_t, char32_t>::second);
    return range == std::end(laterCharacters) || code < range->first;
}

} // namespace

bool isControl(char32_t code)
{
    return code != '\t' && code != '\n' && code != '\r' &&
           wasInCategories(code, UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_CO);
}

bool isPunctuation(char32_t code)
{
    return wasInCategories(code, UTF8PROC_CATEGORY_PC,
                           code < 0x80 ? UTF8PROC_CATEGORY_SO : UTF8PROC_CATEGORY_PO);
}

bool isNonSpacingMark(char32_t code)
{
    return wasInCategories(code, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_MN);
}

bool isIdeograph(char32_t code)
{
    // Hugging Face starts extension E at 2B920, not at 2B820 as Unicode does.
    constexpr std::pair<char32_t, char32_t> blocks[] = {
        {0x3400, 0x4DBF},   {0x4E00, 0x9FFF},   {0xF900, 0xFAFF},  {0x20000, 0x2A6DF},
        {0x2A700, 0x2B81F}, {0x2B920, 0x2CEAF}, {0x2F800, 0x2FA1F}};
    return code >= 0x3400 && std::any_of(std::begin(blocks), std::end(blocks), [&](auto block) {
               return code >= block.first && code <= block.second;
           });
}

} // namespace lathe
