#include "options/command_secrets.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <set>

namespace lathe {
namespace {

/// A secret of at least this length is replaced wherever else it stands in the job.
constexpr std::size_t shortestRepeatedSecret = 8;

/// Takes an option's dotted key and one of its texts, and returns the new text.
using OptionTextChange = std::function<std::string(const std::string&, std::string_view)>;

/// Calls `change` for each text that could hold a secret.
Json withChangedTexts(Json options, const OptionTextChange& change)
{
    for (const auto& option : options.items()) {
        const std::string& key = option.key();
        if (key != "command" && key != "parameters" && key != "name" &&
            !key.starts_with("sidecar."))
            continue;
        for (const auto& item : option.value().items()) { // a text is its own only item
            if (item.value().is_string())
                item.value() = change(key == "parameters" ? "parameters." + item.key() : key,
                                      item.value().get<std::string>());
        }
    }
    return options;
}

/// Replaces each reference to a secret. `replace` gets the run's id and its number, from 1.
std::string replaceReferences(std::string_view text,
                              const std::function<std::string(std::string, std::size_t)>& replace)
{
    std::string result;
    for (std::size_t open = 0; (open = text.find(secretMask)) != text.npos;) {
        const std::string_view rest = text.substr(open + secretMask.size());
        const std::string_view inner =
            rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-"));
        const std::size_t dot = inner.find('.');
        const std::int64_t number =
            dot == inner.npos ? 0 : parseInteger(inner.substr(dot + 1)).value_or(0);
        if (number < 1 || dot < 6 || !rest.substr(inner.size()).starts_with(secretMask)) {
            result += text.substr(0, open + 1);
            text.remove_prefix(open + 1);
            continue;
        }
        result.append(text.substr(0, open))
            .append(replace(std::string(inner.substr(0, dot)), static_cast<std::size_t>(number)));
        text = rest.substr(inner.size() + secretMask.size());
    }
    return result.append(text);
}

bool hasReference(std::string_view text)
{
    return replaceReferences(text, [](const std::string&, std::size_t) { return ""; }) != text;
}

/// Replaces the secrets of a command, found by their names and positions. A parameter that stands
/// in a secret's position, as in --token {t}, is a secret too.
Json replaceSecretOptions(Json options, const OptionTextChange& replace)
{
    const Json parameters = options.value("parameters", Json::object());
    std::set<std::string> secretKeys;
    const auto inPlace = [&](const std::string& key) -> SecretReplacer {
        return [&, key](std::string_view secret) {
            std::string rest(secret);
            if (rest.find("_dir}") != std::string::npos) // a path in the run's folder
                return rest;
            for (const auto& parameter : parameters.items()) {
                const std::string place = "{" + parameter.key() + "}";
                if (rest.find(place) != std::string::npos)
                    secretKeys.insert("parameters." + parameter.key());
                rest = replaced(rest, place, "");
            }
            return rest.empty() ? std::string(secret) : replace(key, secret);
        };
    };
    options["command"] = replaceSecretsInWords(options["command"], inPlace("command"));
    options = withChangedTexts(std::move(options), [&](const std::string& key, auto text) {
        return key.starts_with("sidecar.") ? replaceSecretsInText(text, inPlace(key))
                                           : std::string(text);
    });
    return withChangedTexts(std::move(options), [&](const std::string& key, auto text) {
        if (!key.starts_with("parameters."))
            return std::string(text);
        if (canBeSecret(text) && (secretKeys.contains(key) || isSecretName(key)))
            return replace(key, text);
        return replaceSecretsInText(text, [&](auto secret) { return replace(key, secret); });
    });
}

/// Replaces each secret by `standIn`'s text, also where it recurs under an innocent name.
Json withStandIns(const Json& options, const SecretReplacer& standIn)
{
    std::map<std::string, std::string, std::greater<>> found; // a secret before its prefixes
    Json changed = replaceSecretOptions(options, [&](const std::string&, std::string_view secret) {
        std::string text = standIn(secret);
        if (secret.size() >= shortestRepeatedSecret)
            found.emplace(secret, text);
        return text;
    });
    return withChangedTexts(
        std::move(changed), [&](const std::string& key, std::string_view given) {
            std::string text(given);
            for (const auto& [secret, replacement] : found)
                text = replaced(text, secret, key == "name" ? secretMask : replacement);
            return text;
        });
}

bool hasCommand(const Json& options)
{
    return options.contains("command") && options["command"].is_array() &&
           std::ranges::all_of(options["command"], &Json::is_string);
}

Job withValues(Job job, const Json& values)
{
    for (const auto& [key, value] : values.items()) {
        if (value != job.value(key))
            job.set(key, value, {});
    }
    return job;
}

} // namespace

Json maskedOptions(const Json& options)
{
    if (!hasCommand(options))
        return options;
    const auto mask = [](const auto&...) { return std::string(secretMask); };
    return withStandIns(withChangedTexts(options,
                                         [&](const std::string&, std::string_view text) {
                                             return replaceReferences(text, mask);
                                         }),
                        mask);
}

std::vector<std::string> maskedSettings(const Job& job, std::vector<std::string> settings)
{
    constexpr std::string_view section = "parameters.";
    for (std::string& setting : settings) {
        const std::string key = setting.substr(0, setting.find('='));
        if (key.starts_with(section) && key.size() < setting.size()) {
            const std::string name = key.substr(section.size());
            Json options = job.givenValues();
            options["command"] = options.value("command", Json::array());
            options["parameters"][name] = setting.substr(key.size() + 1);
            setting.replace(key.size() + 1, setting.npos,
                            maskedOptions(options)["parameters"][name].get<std::string>());
        } else if (job.type().has("command")) {
            setting = maskedText(setting);
        }
    }
    return settings;
}

HiddenSecrets hideSecrets(const Job& job, const std::string& runId)
{
    if (!hasCommand(job.givenValues()))
        return {job};
    std::vector<std::string> secrets;
    const Json hidden = withStandIns(job.givenValues(), [&](std::string_view secret) {
        if (hasReference(secret))
            return std::string(secret);
        const auto place = std::ranges::find(secrets, secret) - secrets.begin();
        if (place == std::ssize(secrets))
            secrets.emplace_back(secret);
        return joined({"", runId + "." + std::to_string(place + 1), ""}, secretMask);
    });
    return {withValues(job, hidden), secrets};
}

Job revealSecrets(Job job,
                  const std::function<std::vector<std::string>(const std::string&)>& secretsOf)
{
    if (!hasCommand(job.givenValues()))
        return job;
    const Json revealed = withChangedTexts(job.givenValues(), [&](const std::string& key,
                                                                  std::string_view text) {
        return replaceReferences(text, [&](const std::string& run, std::size_t number) {
            const std::vector<std::string> secrets = secretsOf(run);
            if (number > secrets.size())
                throw InputError(msg("%1 holds a secret of the run %2, which is gone or which only "
                                     "its owner can read. Give %3 again, with the real value.",
                                     key, run, key),
                                 key);
            return secrets[number - 1];
        });
    });
    return withValues(std::move(job), revealed);
}

void refuseMasks(const Job& job)
{
    if (!hasCommand(job.givenValues()))
        return;
    replaceSecretOptions(job.givenValues(), [](const std::string& key, std::string_view secret) {
        if (secret == secretMask)
            throw InputError(
                msg("%1 has ***, which only masks a secret. Give the real value.", key), key);
        return std::string(secret);
    });
}

} // namespace lathe
