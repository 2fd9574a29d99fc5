#include "options/fingerprint.h"

#include "options/command_secrets.h"

namespace lathe {
namespace {

constexpr const char* dataRulesEntry = "data rules";

/// An entry is named by an option's key, or by one of these phrases, which are translated.
Message titleOfEntry(const std::string& name)
{
    for (const Message& title :
         {msg("the column names"), msg("the class names"), msg("the order of data.sources"),
          msg("the rows that its ancestors trained on")}) {
        if (title.text() == name)
            return title;
    }
    return verbatim(name);
}

} // namespace

DataRules rulesOf(const Json& fingerprint)
{
    return fingerprint.contains(dataRulesEntry) ? DataRules::Current : DataRules::Version1;
}

void recordRules(Json& fingerprint, DataRules rules)
{
    if (rules == DataRules::Current)
        fingerprint[dataRulesEntry] = 2;
}

bool isContentHash(const Json& value)
{
    return value.is_string() && value.get_ref<const std::string&>().size() == 64;
}

void requireUnchanged(const Path& file, const std::string& hash, const Json& fingerprint,
                      const std::string& key)
{
    if (hash != fingerprint.value(key, ""))
        throw InputError(msg("%1 has changed since the run was launched.", file), key);
}

void requireSameContent(const Json& hashes, const Json& fingerprint)
{
    for (const auto& [name, hash] : hashes.items()) {
        if (hash != fingerprint.value(name, ""))
            throw InputError(
                msg("The content of %1 has changed since the run was launched.", name));
    }
}

void requireSameFingerprint(const Json& recorded, const PreparedJob& prepared)
{
    const Json stored = maskedOptions(recorded);
    Json current = maskedOptions(prepared.fingerprint);
    for (const OptionInfo& option : prepared.job.type().options) {
        if (!stored.contains(option.key) &&
            current.value(option.key, Json()) == option.defaultValue)
            current.erase(option.key);
    }
    Json names = stored;
    names.update(current);
    std::vector<Message> changes;
    for (const auto& [name, ignored] : names.items()) {
        const Json before = stored.value(name, Json());
        const Json now = current.value(name, Json());
        if (before == now)
            continue;
        if (before.is_null() || now.is_null())
            changes.push_back(now.is_null() ? msg("%1 was removed", titleOfEntry(name))
                                            : msg("%1 was added", titleOfEntry(name)));
        else if (isContentHash(now))
            changes.push_back(msg("the content of %1 changed", titleOfEntry(name)));
        else
            changes.push_back(
                msg("%1 changed from %2 to %3", titleOfEntry(name), before.dump(), now.dump()));
    }
    if (!changes.empty())
        throw InputError(
            msg("This run cannot go on, because %1. Put that back, or start a new run.",
                joinedBy("%1; %2", changes)));
}

} // namespace lathe
