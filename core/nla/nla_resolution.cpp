#include "nla/nla_resolution.h"

#include "base/strings.h"
#include "base/yaml/yaml.h"
#include "models/hub/hub.h"
#include "nla/nla_checks.h"

namespace lathe {
namespace {

/// Replaces a hub name with its folder in the cache. A path or a URL is returned as it is.
std::string localCheckpoint(const std::string& checkpoint)
{
    if (checkpoint.empty() || isRemoteSource(checkpoint) ||
        std::filesystem::exists(resolvePath(withoutSlice(checkpoint), ".")))
        return checkpoint;
    if (const auto cached = isHubName(checkpoint)
                                ? findCachedModel(checkpoint, "main", HubParts::Tokenizer)
                                : std::nullopt)
        return cached->folder;
    throw InputError(msg("There is no checkpoint at %1. For a base model from the hub, give its "
                         "name as the tokenizer instead.",
                         checkpoint));
}

NlaResolution chooseSidecar(const NlaRequest& request, const Progress& progress)
{
    NlaResolution chosen;
    for (const auto& [from, source] : {std::pair("explicit", request.source),
                                       {"checkpoint", request.checkpoint},
                                       {"prompt_data", request.promptData}}) {
        if (source.empty())
            continue;
        if (auto sidecar = findNlaSidecar(source, progress)) {
            chosen.from = from;
            chosen.source = source;
            chosen.sidecar = std::move(*sidecar);
            return chosen;
        }
        // A server gives the same answer for a base model and for a mistyped address.
        if (isRemoteSource(source))
            throw InputError(msg("There is no sidecar at %1.", source));
        if (from != std::string("checkpoint") || request.promptData.empty())
            throw InputError(
                msg("There is no sidecar for %1: %2 is missing.", source, nlaSidecarPath(source)));
        chosen.checks.skip(
            checkNames::checkpointSidecar,
            msg("%1 has no %2, so it counts as a base model, and the data set's sidecar is used.",
                source, nlaFileName));
    }
    throw InputError(msg("Give a sidecar, a checkpoint or a data set."));
}

void overrideScale(const std::string& text, NlaResolution& found)
{
    NlaConfig& config = found.config;
    const Json before = valueOrNull(config.injectionScale);
    try {
        config.injectionScale =
            resolveScale(text == "null" ? Json() : Json(text), config.hiddenSize.value_or(1));
    } catch (const InputError& error) {
        throw InputError(msg("The injection scale is %1; it %2.", inQuotes(text), error.message()));
    }
    const Json now = valueOrNull(config.injectionScale);
    if (now == before || (!config.isModel() && before.is_null()))
        return;
    const Message warning = config.isModel()
                                ? msg("The override replaces the injection scale that the model "
                                      "was trained with: stored %1, live %2.",
                                      briefValue(before), briefValue(now))
                                : msg("The override replaces the injection scale that the data set "
                                      "names: stored %1, live %2.",
                                      briefValue(before), briefValue(now));
    found.checks.add({checkNames::injectionScale, Check::Outcome::Warning, warning, before, now});
}

void checkTrainerSettings(const NlaRequest& request, NlaResolution& found)
{
    if (!request.injectionScale.empty())
        overrideScale(request.injectionScale, found);
    if ((request.role == "actor" || request.role == "av") && !found.config.injectionScale)
        found.checks.fail(checkNames::injectionScale,
                          msg("Training an actor needs an injection scale, from the sidecar or an "
                              "override, and there is none."));
    if (request.rollouts)
        found.checks.add({checkNames::prefixCache,
                          request.prefixCacheOff ? Check::Outcome::Passed : Check::Outcome::Failed,
                          request.prefixCacheOff
                              ? Message()
                              : msg("Rollouts need the server's prefix cache off: it keys on token "
                                    "ids, which are the same for every injected vector."),
                          "off", request.prefixCacheOff ? "off" : "on"});
}

/// The tokenizer that the request names, else the one in the checkpoint or beside the sidecar.
/// Empty if there is none.
Path tokenizerFor(const NlaRequest& request, const NlaResolution& found, const Progress& progress)
{
    if (!request.tokenizer.empty())
        return locateTokenizer(request.tokenizer, progress);
    const std::string beside =
        found.config.isModel() ? Path(found.sidecar.origin).parent_path().string() : "";
    for (const std::string& place : {withoutSlice(request.checkpoint), beside}) {
        if (!place.empty() && !isRemoteSource(place) &&
            !tokenizerFiles(resolvePath(place, ".")).empty())
            return resolvePath(place, ".");
    }
    return {};
}

/// The table whose prompts are checked, or "".
std::string promptTable(const NlaRequest& request, const NlaResolution& found)
{
    if (!request.promptData.empty() || found.config.isModel())
        return withoutSlice(request.promptData);
    const std::string ending = std::string(".") + nlaFileName;
    const std::string& origin = found.sidecar.origin;
    return origin.ends_with(ending) ? origin.substr(0, origin.size() - ending.size()) : "";
}

void checkPrompts(const NlaRequest& request, const Tokenizer& tokenizer, NlaResolution& found,
                  const Progress& progress)
{
    const std::string table = promptTable(request, found);
    if (!found.config.criticSuffix || table.empty())
        return;
    if (isRemoteSource(table) || !std::filesystem::is_regular_file(resolvePath(table, ".")))
        return found.checks.skip(
            checkNames::criticPrompts,
            msg("The prompts were not checked, because %1 is not a file on this machine.", table));
    try {
        checkCriticPrompts(found.config, tokenizer, resolvePath(table, "."), request.promptRows,
                           found.checks, progress);
    } catch (const InputError& error) {
        found.checks.fail(checkNames::criticPrompts, error.message());
    }
}

} // namespace

Json NlaResolution::toJson() const
{
    Json values{{"source", source}, {"from", from}, {"sidecar", sidecar.origin}};
    values.update(config.toJson());
    values.update(checks.toJson());
    return values;
}

NlaResolution resolveNla(const NlaRequest& given, const Progress& progress)
{
    NlaRequest request = given;
    request.checkpoint = localCheckpoint(given.checkpoint);
    if (const std::string data = withoutSlice(given.promptData);
        !data.empty() && !isRemoteSource(data) &&
        !std::filesystem::exists(resolvePath(data, ".")) &&
        !std::filesystem::exists(nlaSidecarPath(data)))
        throw InputError(
            msg("The prompt data %1 does not exist, and neither does its sidecar.", data));
    NlaResolution found = chooseSidecar(request, progress);
    found.config = NlaConfig::parse(found.sidecar, found.checks);
    if (found.checks.passed())
        found.checks.add({checkNames::keysAndValues});
    checkTrainerSettings(request, found);
    const Path tokenizer = tokenizerFor(request, found, progress);
    if (tokenizer.empty()) {
        found.checks.skip(checkNames::tokens,
                          msg("No tokenizer was given or found with the model, so the marker, its "
                              "neighbours and the critic suffix were not checked."));
        return found;
    }
    const LiveTokenizer live(tokenizer);
    checkNlaTokens(found.config, live, found.checks);
    checkPrompts(request, live.tokenizer, found, progress);
    return found;
}

Path locateTokenizer(const std::string& location, const Progress& progress)
{
    Path path = resolvePath(location, ".");
    if (std::filesystem::exists(path) || !isHubName(location) ||
        location.ends_with("tokenizer.json") || location.ends_with("vocab.json") ||
        isSentencePieceName(path))
        return path;
    return fetchModel(location, "main", HubParts::Tokenizer, progress).folder;
}

} // namespace lathe
