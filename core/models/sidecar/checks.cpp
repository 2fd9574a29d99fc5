#include "models/sidecar/checks.h"

#include "base/encoding.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"

#include <algorithm>
#include <array>
#include <map>

namespace lathe {
namespace {

void flattenInto(FlatValues& values, const Json& tree, const std::string& key)
{
    const bool branches =
        tree.is_object() || (tree.is_array() && std::ranges::any_of(tree, &Json::is_object));
    if (!branches || tree.empty()) {
        values.emplace_back(key, tree);
        return;
    }
    for (const auto& item : tree.items())
        flattenInto(values, item.value(), key.empty() ? item.key() : key + "." + item.key());
}

} // namespace

Message Check::title() const
{
    static const std::map<std::string, Message> titles{
        {checkNames::content, msg("content")},
        {checkNames::files, msg("files")},
        {checkNames::otherTokenizer, msg("other tokenizer")},
        {checkNames::recordTemplate, msg("template")},
        {checkNames::scores, msg("scores")},
        {checkNames::sidecar, msg("sidecar")},
        {checkNames::tensors, msg("tensors")},
        {checkNames::threshold, msg("threshold")},
        {checkNames::tokenIds, msg("token ids")},
        {checkNames::checkpointSidecar, msg("checkpoint's sidecar")},
        {checkNames::criticPrompts, msg("critic prompts")},
        {checkNames::criticSuffix, msg("critic suffix")},
        {checkNames::injectionScale, msg("injection scale")},
        {checkNames::keysAndValues, msg("keys and values")},
        {checkNames::laterPrompts, msg("later prompts")},
        {checkNames::leftNeighbour, msg("left neighbour")},
        {checkNames::marker, msg("marker")},
        {checkNames::markerInPrompt, msg("marker in the prompt")},
        {checkNames::prefixCache, msg("prefix cache")},
        {checkNames::rightNeighbour, msg("right neighbour")},
        {checkNames::tokens, msg("tokens")},
        {checkNames::unknownToken, msg("unknown token")}};
    const auto found = titles.find(name);
    return found == titles.end() ? verbatim(name) : found->second;
}

std::string Checks::firstFailure() const
{
    const auto found = std::ranges::find(m_checks, Check::Outcome::Failed, &Check::outcome);
    return found == m_checks.end() ? "" : found->name;
}

std::vector<Message> Checks::messages(Check::Outcome outcome) const
{
    std::vector<Message> found;
    for (const Check& check : m_checks) {
        if (check.outcome == outcome && !check.message.empty())
            found.push_back(check.message);
    }
    return found;
}

void Checks::fail(const std::string& name, const Message& message)
{
    add({name, Check::Outcome::Failed, message});
}

void Checks::skip(const std::string& name, const Message& message)
{
    add({name, Check::Outcome::Skipped, message});
}

bool Checks::expect(const std::string& name, const Message& subject, const Json& stored,
                    const Json& live)
{
    const bool same = stored == live;
    add({name, same ? Check::Outcome::Passed : Check::Outcome::Failed,
         same ? Message()
              : msg("%1: stored %2, live %3.", subject, briefValue(stored), briefValue(live)),
         stored, live});
    return same;
}

void Checks::requirePassed(const Message& start, const Message& advice) const
{
    if (!passed())
        throw InputError(sentences({start, sentences(messages(Check::Outcome::Failed)), advice}));
}

Json Checks::toJson() const
{
    Json checks = Json::array();
    for (const Check& check : m_checks)
        checks.push_back({{"name", check.name},
                          {"outcome", outcomeName(check.outcome)},
                          {"stored", check.stored},
                          {"live", check.live},
                          {"message", check.message.english()}});
    return {{"ok", passed()},
            {"problems", inEnglish(messages(Check::Outcome::Failed))},
            {"warnings", inEnglish(messages(Check::Outcome::Warning))},
            {"notes", inEnglish(messages(Check::Outcome::Skipped))},
            {"stage", passed() ? Json() : Json(firstFailure())},
            {"checks", checks}};
}

std::string outcomeName(Check::Outcome outcome)
{
    constexpr std::array names{"passed", "failed", "warning", "skipped"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::string briefValue(const Json& value)
{
    constexpr std::size_t longest = 160;
    const std::string text = dumpYamlInline(value);
    return text.size() <= longest ? text
                                  : text.substr(0, validUtf8Length(text.substr(0, longest))) + "…";
}

FlatValues flattened(const Json& tree)
{
    FlatValues values;
    if (!tree.is_null() && !tree.empty())
        flattenInto(values, tree, "");
    return values;
}

std::vector<ValueDifference> differencesBetween(const Json& first, const Json& second)
{
    std::vector<ValueDifference> all;
    std::map<std::string, std::size_t> places;
    for (const auto& [key, value] : flattened(first)) {
        places[key] = all.size();
        all.push_back({key, value});
    }
    for (const auto& [key, value] : flattened(second)) {
        if (places.contains(key))
            all[places[key]].second = value;
        else
            all.push_back({key, std::nullopt, value});
    }
    std::erase_if(all, [](const ValueDifference& each) {
        return each.first && each.second &&
               (*each.first == *each.second ||
                dumpYamlInline(*each.first) == dumpYamlInline(*each.second));
    });
    return all;
}

} // namespace lathe
