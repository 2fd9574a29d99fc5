#include "text/formats/declared_tokens.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "text/formats/tokenizer_settings.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace lathe {
namespace {

constexpr const char* extraTokensKey = "extra_special_tokens";
constexpr const char* olderExtraTokensKey = "additional_special_tokens";

/// A token is written as its text, or as an object with its options.
bool isTokenValue(const Json& value)
{
    return value.is_string() || (value.contains("content") && value["content"].is_string());
}

std::string tokenText(const Json& value)
{
    if (!isTokenValue(value))
        throw FormatFault(
            msg("its settings have %1 where a token must be", inQuotes(dumpJson(value, -1))));
    return value.is_string() ? value : value["content"];
}

AddedToken declaredToken(const Json& value, bool named)
{
    const bool special = named || flagSetting(value, "special", value.is_string());
    return {.text = tokenText(value),
            .wholeWordOnly = flagSetting(value, "single_word", false),
            .absorbsLeftSpace = flagSetting(value, "lstrip", false),
            .absorbsRightSpace = flagSetting(value, "rstrip", false),
            .normalized = flagSetting(value, "normalized", !special),
            .special = special};
}

std::int64_t declaredId(const std::string& text)
{
    if (const auto id = parseInteger(text))
        return *id;
    throw FormatFault(msg("its settings have %1 where a token id must be", inQuotes(text)));
}

/// Sets keys of a large object in linear time; the later value of a key wins.
void mergeSettings(Json& settings, const Json& later)
{
    auto& members = settings.get_ref<Json::object_t&>();
    std::unordered_map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < members.size(); ++i)
        places[members.data()[i].first] = i;
    members.reserve(members.size() + later.size());
    for (const auto& item : later.items()) {
        if (const auto place = places.find(item.key()); place == places.end())
            members.emplace_back(item.key(), item.value());
        else if (Json& value = members.data()[place->second].second;
                 item.key() == extraTokensKey && value.is_array() && item.value().is_array())
            value.insert(value.end(), item.value().begin(), item.value().end());
        else
            value = item.value();
    }
}

} // namespace

DeclaredTokens::DeclaredTokens(const Path& folder, Json settings, const Json& defaults,
                               const std::vector<AddedToken>& inJson)
    : m_splitSpecials(flagSetting(settings, "split_special_tokens", false))
{
    if (settings.contains(olderExtraTokensKey) && settings.value(extraTokensKey, Json()).empty()) {
        Json tokens = settings[olderExtraTokensKey];
        settings[extraTokensKey] = std::move(tokens);
    }
    if (settings.contains("added_tokens_decoder")) {
        for (const auto& item : settings["added_tokens_decoder"].items())
            m_numbered[declaredId(item.key())] = item.value();
    } else {
        readOlderFiles(folder, settings, inJson);
    }
    readSpecialTokens(settings, defaults);
}

void DeclaredTokens::readOlderFiles(const Path& folder, Json& settings,
                                    const std::vector<AddedToken>& inJson)
{
    mergeSettings(settings, readSettingsFile(folder / "special_tokens_map.json"));
    std::unordered_set<std::string> specials;
    for (const char* key : specialTokenKeys) {
        // At this stage Transformers has not yet turned objects with "__type" into tokens.
        if (const Json value = settings.value(key, Json());
            isTokenValue(value) && !value.contains("__type"))
            specials.insert(tokenText(value));
    }
    if (const Json extra = settings.value(extraTokensKey, Json()); extra.is_array()) {
        for (const Json& value : extra)
            specials.insert(tokenText(value));
    }
    const Json added = readSettingsFile(folder / "added_tokens.json");
    for (const auto& item : added.items())
        m_numbered[declaredId(dumpJson(item.value()))] = {
            {"content", item.key()},
            {"special", specials.contains(item.key())},
            {"normalized", !specials.contains(item.key())}};
    for (const AddedToken& token : inJson)
        m_numbered[token.id] = addedTokenSettings(token);
}

void DeclaredTokens::readSpecialTokens(const Json& settings, const Json& defaults)
{
    for (const char* key : specialTokenKeys) {
        if (Json value = settings.value(key, defaults.value(key, Json())); !value.is_null())
            m_named.emplace_back(key, std::move(value));
    }
    for (const auto& item : settings.items()) {
        if (item.key().ends_with("_token") && isTokenValue(item.value()) &&
            std::ranges::count(specialTokenKeys, item.key()) == 0)
            m_named.emplace_back(item.key(), item.value());
    }
    const Json extra = settings.value(extraTokensKey, Json::object());
    if (extra.is_object()) {
        for (const auto& item : extra.items())
            m_named.emplace_back(item.key(), item.value());
    } else {
        m_extra.emplace(extra.begin(), extra.end());
    }
    const Json older = settings.value(olderExtraTokensKey, Json());
    m_olderExtra.assign(older.begin(), older.end());
}

std::string DeclaredTokens::special(const std::string& key) const
{
    const auto found = std::ranges::find(m_named, key, &std::pair<std::string, Json>::first);
    return found == m_named.end() ? "" : tokenText(found->second);
}

std::vector<AddedToken> DeclaredTokens::addTo(const std::vector<AddedToken>& tokens,
                                              const Vocabulary& vocabulary) const
{
    std::vector<AddedToken> all;
    std::unordered_map<std::string, std::size_t> places;
    TokenId nextId = vocabulary.size();
    const auto add = [&](AddedToken token) {
        if (token.text.empty())
            return;
        token.foundInText = !(m_splitSpecials && token.special);
        const auto [place, isNew] = places.try_emplace(token.text, all.size());
        if (!isNew) {
            token.id = all[place->second].id;
            token.foundInText = token.foundInText && all[place->second].foundInText;
            all[place->second] = std::move(token);
            return;
        }
        token.id = vocabulary.find(token.text).value_or(nextId);
        nextId = std::max(nextId, token.id + 1);
        all.push_back(std::move(token));
    };

    std::unordered_set<std::string> named;
    for (const auto& [key, value] : m_named)
        named.insert(tokenText(value));
    std::ranges::for_each(tokens, add);
    for (const auto& [id, value] : m_numbered)
        add(declaredToken(value, named.contains(tokenText(value))));
    // The options of a special token count only if it was not among the added tokens.
    const std::size_t numbered = all.size();
    std::unordered_set<std::string> seen;
    const auto addSpecial = [&](const Json& value) {
        const std::string text = tokenText(value);
        if (!seen.insert(dumpJson(value, -1)).second)
            return;
        if (m_plainSpecials)
            add({.text = text, .special = true});
        else if (const auto place = places.find(text);
                 place == places.end() || place->second >= numbered)
            add(declaredToken(value, named.contains(text)));
    };
    for (const auto& [key, value] : m_named)
        addSpecial(value);
    std::ranges::for_each(m_extra ? *m_extra : m_olderExtra, addSpecial);
    return all;
}

Json addedTokenSettings(const AddedToken& token)
{
    return {{"content", token.text},
            {"single_word", token.wholeWordOnly},
            {"lstrip", token.absorbsLeftSpace},
            {"rstrip", token.absorbsRightSpace},
            {"normalized", token.normalized},
            {"special", token.special}};
}

} // namespace lathe
