#include "data/datasets/translations/language_names.h"

#include "base/strings.h"
#include "data/tables/cells/cells.h"

#include <map>
#include <regex>

namespace lathe {
namespace {

/// For each common language: its ISO 639-1 code, its three-letter codes, and its names.
constexpr std::string_view commonLanguages =
    "af afr afrikaans|am amh amharic|ar ara arabic العربية|az aze azerbaijani|be bel belarusian|"
    "bg bul bulgarian|bn ben bengali|ca cat catalan|cs ces cze czech čeština|cy cym welsh|"
    "da dan danish dansk|de deu ger german deutsch|el ell greek ελληνικά|en eng english 英語 英语|"
    "eo epo esperanto|es spa spanish español|et est estonian|eu eus basque|fa fas pes persian|"
    "fi fin finnish suomi|fr fra fre french français|ga gle irish|gl glg galician|gu guj gujarati|"
    "he heb hebrew עברית|hi hin hindi हिन्दी|hr hrv croatian|hu hun hungarian magyar|"
    "hy hye armenian|id ind indonesian|is isl icelandic|it ita italian italiano|"
    "ja jpn japanese 日本語|ka kat georgian|kk kaz kazakh|km khm khmer|kn kan kannada|"
    "ko kor korean 한국어|la lat latin|lt lit lithuanian|lv lav latvian|mk mkd macedonian|"
    "ml mal malayalam|mn mon mongolian|mr mar marathi|ms msa malay|ne nep nepali|"
    "nl nld dutch nederlands|no nor norwegian norsk|pa pan punjabi|pl pol polish polski|"
    "pt por portuguese português|ro ron romanian română|ru rus russian русский|sk slk slovak|"
    "sl slv slovenian|sq sqi albanian|sr srp serbian|sv swe swedish svenska|sw swa swahili|"
    "ta tam tamil|te tel telugu|th tha thai|tl tgl tagalog|tr tur turkish türkçe|"
    "uk ukr ukrainian українська|ur urd urdu|uz uzb uzbek|vi vie vietnamese|yo yor yoruba|"
    "zh zho cmn chinese 中文|zu zul zulu";

/// A language's ISO 639-1 code. Empty for a name that is not in commonLanguages.
std::string codeOfLanguage(std::string_view name)
{
    static const std::map<std::string, std::string> codes = [] {
        std::map<std::string, std::string> all;
        for (const std::string& language : splitAt(commonLanguages, '|')) {
            for (const std::string& spelling : splitAt(language, ' '))
                all[looseKey(spelling)] = language.substr(0, 2);
        }
        return all;
    }();
    const auto found = codes.find(looseKey(name));
    return found == codes.end() ? std::string() : found->second;
}

} // namespace

std::string languageKey(std::string_view name)
{
    const std::string code = codeOfLanguage(name);
    return code.empty() ? looseKey(name) : code;
}

std::string languageOfColumn(std::string_view name)
{
    static const std::regex regional("([a-z]{2,3})[-_]([A-Z]{2}|[A-Z][a-z]{3})");
    static const std::regex described(
        "(?:(?:text|sentence|translation|source|target|src|tgt)_)?([^_]+)"
        "(?:_(?:text|sentences?|translation|words?))?");
    constexpr std::size_t longestName = 60;
    if (name.size() > longestName)
        return {};
    const std::string given(trimmed(name));
    const std::string key = columnKey(given);
    std::smatch found;
    const bool named = !given.ends_with('.') && (std::regex_match(given, found, regional) ||
                                                 std::regex_match(key, found, described));
    return named ? codeOfLanguage(found[1].str()) : std::string();
}

std::vector<std::string> languagesInName(const Path& file)
{
    static const std::regex codes("(?:^|[._])([a-z]{2,3})-([a-z]{2,3})(?:[._-]|$)");
    const std::string name = file.filename();
    std::smatch found;
    return std::regex_search(name, found, codes)
               ? std::vector<std::string>{found[1].str(), found[2].str()}
               : std::vector<std::string>();
}

} // namespace lathe
