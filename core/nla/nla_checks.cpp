#include "nla/nla_checks.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/table_reader.h"
#include "text/formats/tokenizer_settings.h"

#include <algorithm>

namespace lathe {
namespace {

/// Fills in one named field, as Python's str.format does. Throws InputError with a clause that
/// follows the template's name.
std::string filledTemplate(std::string_view text, const std::string& field,
                           const std::string& value)
{
    std::string filled;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with("{{") || text.starts_with("}}")) {
            filled += text[0];
            length = 2;
        } else if (text[0] == '{' || text[0] == '}') {
            length = std::min(text.find('}'), text.size() - 1) + 1;
            const std::string_view found = text.substr(0, length);
            if (std::ranges::none_of(std::array{"}", "!s}", ":}", ":s}"},
                                     [&](const char* end) { return found == "{" + field + end; }))
                throw InputError(msg("has %1 where only {%2} may stand; a brace is written twice",
                                     inQuotes(found), field));
            filled += value;
        } else {
            filled += text[0];
        }
        text.remove_prefix(length);
    }
    return filled;
}

void checkMarker(const NlaConfig& config, const LiveTokenizer& live, Checks& checks)
{
    const TokenIds ids = live.tokenizer.encode(*config.marker);
    const std::string marker = inQuotes(*config.marker);
    checks.expect(checkNames::marker,
                  ids.size() == 1 ? msg("The marker %1 has another id", marker)
                                  : msg("The marker %1 is not one token", marker),
                  Json::array({*config.markerId}), ids);
    const bool unknown = live.unknownId && std::ranges::count(ids, *live.unknownId) > 0;
    checks.add({checkNames::unknownToken, unknown ? Check::Outcome::Failed : Check::Outcome::Passed,
                unknown ? msg("The marker %1 gives the unknown token, id %2. Pick another marker.",
                              marker, *live.unknownId)
                        : Message(),
                *config.markerId, valueOrNull(live.unknownId)});
}

Message markerAtEdge(bool left)
{
    if (left)
        return msg(
            "The marker is at the left edge of the actor template, so only a chat template could "
            "give it a neighbour there, and Lathe applies none. Put the marker between tags.");
    return msg(
        "The marker is at the right edge of the actor template, so only a chat template could give "
        "it a neighbour there, and Lathe applies none. Put the marker between tags.");
}

void checkNeighbours(const NlaConfig& config, const LiveTokenizer& live, Checks& checks)
{
    constexpr const char* name = checkNames::markerInPrompt;
    std::string prompt;
    try {
        prompt = filledTemplate(*config.actorTemplate, "injection_char", *config.marker);
    } catch (const InputError& error) {
        return checks.fail(name, msg("The actor template %1.", error.message()));
    }
    const TokenIds ids = live.tokenizer.encode(prompt);
    if (!checks.expect(name, msg("The id %1 must occur once in the actor prompt", *config.markerId),
                       1, std::ranges::count(ids, *config.markerId)))
        return;
    const auto site = std::ranges::find(ids, *config.markerId);
    for (const bool left : {true, false}) {
        const char* side = left ? checkNames::leftNeighbour : checkNames::rightNeighbour;
        const auto& stored = left ? config.leftId : config.rightId;
        if (site == (left ? ids.begin() : ids.end() - 1))
            checks.add({side,
                        live.hasChatTemplate ? Check::Outcome::Warning : Check::Outcome::Failed,
                        markerAtEdge(left), valueOrNull(stored)});
        else if (stored)
            checks.expect(side,
                          left ? msg("The marker's left neighbour has drifted")
                               : msg("The marker's right neighbour has drifted"),
                          *stored, site[left ? -1 : 1]);
    }
}

void checkSuffix(const NlaConfig& config, const Tokenizer& tokenizer, Checks& checks)
{
    constexpr const char* name = checkNames::criticSuffix;
    constexpr std::string_view field = "{explanation}";
    const std::size_t last = config.criticTemplate->rfind(field);
    if (last == std::string::npos)
        return checks.fail(name,
                           msg("The critic template has no {explanation}, so it has no suffix."));
    try {
        TokenIds ids = tokenizer.encode(
            filledTemplate(config.criticTemplate->substr(last + field.size()), "explanation", ""));
        // The suffix's first token can merge with the explanation's last character.
        ids.erase(ids.begin(), ids.begin() + (ids.empty() ? 0 : 1));
        checks.expect(name, msg("The ids of the critic template's suffix have drifted"),
                      *config.criticSuffix, ids);
    } catch (const InputError& error) {
        checks.fail(name, msg("The critic template %1.", error.message()));
    }
}

/// An actor's prompt is a list of chat messages, or holds the marker or its placeholder.
bool isActorPrompt(const std::string& prompt, const NlaConfig& config)
{
    return prompt.starts_with("[{") || prompt.find("<INJECT>") != std::string::npos ||
           (config.marker && prompt.find(*config.marker) != std::string::npos);
}

} // namespace

LiveTokenizer::LiveTokenizer(const Path& path)
    : tokenizer(Tokenizer::load(path)), unknownId(tokenizer.unknownId())
{
    const Path folder = std::filesystem::is_directory(path) ? path : path.parent_path();
    const Json settings = readSettingsFile(folder / tokenizerConfigName);
    hasChatTemplate = std::filesystem::exists(folder / "chat_template.jinja") ||
                      (settings.contains("chat_template") && !settings["chat_template"].is_null());
    // A byte-level tokenizer needs no unknown token, but Transformers gives it one all the same.
    Json names{"<unk>", "<|endoftext|>"};
    if (settings.contains("unk_token"))
        names = Json::array({settings["unk_token"].contains("content")
                                 ? settings["unk_token"]["content"]
                                 : settings["unk_token"]});
    for (const Json& name : names) {
        for (const AddedToken& token : tokenizer.stages().addedTokens)
            unknownId = !unknownId && name == token.text ? token.id : unknownId;
    }
}

void checkNlaTokens(const NlaConfig& config, const LiveTokenizer& live, Checks& checks)
{
    if (config.marker && config.markerId) {
        checkMarker(config, live, checks);
        if (config.actorTemplate)
            checkNeighbours(config, live, checks);
    }
    if (config.criticSuffix && config.criticTemplate)
        checkSuffix(config, live.tokenizer, checks);
}

void checkCriticPrompts(const NlaConfig& config, const Tokenizer& tokenizer, const Path& table,
                        std::int64_t mostRows, Checks& checks, const Progress& progress)
{
    constexpr const char* name = checkNames::criticPrompts;
    const TokenIds& suffix = config.criticSuffix.value();
    TableReader reader(table, {.knownColumns = {"prompt"}, .onlyColumn = "prompt"}, progress);
    const std::size_t column = reader.column("prompt");
    Check check{name, Check::Outcome::Passed, {}, suffix, suffix};
    Message firstWrongRow;
    std::int64_t read = 0;
    std::int64_t prompts = 0;
    std::int64_t wrong = 0;
    Record row;
    for (; (mostRows == 0 || read < mostRows) && reader.next(row); ++read) {
        progress.report({msg("Reading the prompts"), read});
        if (isActorPrompt(row.cells[column], config))
            continue;
        ++prompts;
        TokenIds ids = tokenizer.encode(row.cells[column]);
        ids.erase(ids.begin(), ids.end() - std::min(std::ssize(ids), std::ssize(suffix)));
        if (ids != suffix && wrong++ == 0) {
            check = {name, Check::Outcome::Failed, {}, suffix, ids};
            firstWrongRow = reader.placeOf(row);
        }
    }
    if (prompts == 0)
        return checks.skip(name, msg("%1 has no critic prompts to check.", table));
    if (wrong > 0)
        check.message = msg("%1: the prompt does not end with the critic suffix: stored %2, live "
                            "%3. That holds for %4 of %5.",
                            firstWrongRow, briefValue(check.stored), briefValue(check.live), wrong,
                            countOf(prompts, "prompt"));
    checks.add(check);
    if (reader.next(row))
        checks.skip(checkNames::laterPrompts,
                    msg("Only the first %1 of %2 were checked. --rows 0 checks all.",
                        countOf(read, "row"), table));
}

} // namespace lathe
