#include "options/named_files.h"

#include "base/strings.h"
#include "options/job_paths.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

constexpr std::size_t maxNamedFiles = 10'000;

Json resolvedEntry(Json entry, const Path& base)
{
    Json& path = entry.is_object() ? entry["path"] : entry;
    if (!path.is_string() || path.get_ref<const std::string&>().find('\0') != std::string::npos)
        return {};
    path = givenPath(path.get<std::string>(), base).string();
    return entry;
}

/// The last part of a key: "encoding" of "data.encoding".
std::string settingOf(const std::string& key)
{
    return key.substr(key.rfind('.') + 1);
}

} // namespace

Json namedFilesValue(const Json& value, const Path& base)
{
    Json::object_t files;
    std::set<std::string> names; // the object's own search takes linear time
    const auto add = [&](const std::string& name, const Json& entry) {
        if (files.size() == maxNamedFiles)
            throw InputError(msg("A job names at most %1 files.", maxNamedFiles));
        return names.insert(name).second &&
               !files.emplace_back(name, resolvedEntry(entry, base)).second.is_null();
    };
    std::map<std::string, int> lastCopies;
    for (const Json& item : value.is_array() ? value : Json::array({value})) {
        if (item.is_string() || (item.contains("path") && item["path"].is_string())) {
            if (resolvedEntry(item, base).is_null())
                return {};
            const std::string stem = nameAfterData(withoutRemoteMark(pathOfNamedFile(item)));
            std::string name = stem == "path" ? "path-1" : stem;
            for (int& copy = lastCopies.try_emplace(stem, 1).first->second; names.contains(name);)
                name = stem + "-" + std::to_string(++copy);
            if (!add(name, item))
                return {};
            continue;
        }
        for (const auto& [name, entry] : item.items()) {
            if (!item.is_object() || name.empty() || !add(name, entry))
                return {};
        }
    }
    return files.empty() ? Json() : Json(std::move(files));
}

Path pathOfNamedFile(const Json& entry)
{
    return (entry.is_object() ? entry.at("path") : entry).get<std::string>();
}

void applyOwnSettings(const std::string& name, const Json& entry, const OptionSet& set,
                      const std::string& key)
{
    if (!entry.is_object())
        return;
    const JobType reading{.name = "file", .options = set.infos()};
    Job own(reading);
    for (const auto& [setting, value] : entry.items()) {
        try {
            if (setting != "path")
                own.set("data." + setting, value, {});
        } catch (const InputError& error) {
            throw InputError(msg("For %1 in %2: %3", inQuotes(name), key, error.message()), key);
        }
    }
    set.assign(own.givenValues());
}

std::vector<NamedFile> namedFilesOf(const std::string& key, const Json& files)
{
    std::vector<NamedFile> all;
    all.reserve(files.size());
    for (const auto& [name, entry] : files.items())
        all.push_back({key, name, entry});
    return all;
}

void readNamedFiles(const std::vector<NamedFile>& files,
                    const std::function<void(std::size_t)>& read)
{
    const auto questionOf = [&](std::size_t file) -> std::optional<InputError> {
        try {
            blaming(files[file].key, [&] { read(file); });
        } catch (const InputError& error) {
            if (error.choices().empty())
                throw;
            return error;
        }
        return std::nullopt;
    };
    for (std::size_t file = 0; file < files.size(); ++file) {
        const std::optional<InputError> question = questionOf(file);
        if (!question)
            continue;
        const std::string setting = settingOf(question->key());
        // The choices for these keys name their file where that is needed; see FileSetting.
        if ((setting == "encoding" || setting == "sheet" || setting == "member") &&
            !files[file].entry.contains(setting))
            throw InputError(*question);
        bool isShared = file == 0 && !files[0].entry.contains(setting);
        for (std::size_t other = 1; isShared && other < files.size(); ++other) {
            const std::optional<InputError> theirs = questionOf(other);
            isShared = theirs && theirs->key() == question->key() &&
                       std::ranges::is_permutation(theirs->choices(), question->choices()) &&
                       !files[other].entry.contains(setting);
        }
        if (isShared && files.size() == 1)
            throw InputError(*question);
        const std::string ownKey = joined({files[file].key, files[file].name, setting}, ".");
        throw InputError(
            sentences({question->message(), msg("To set it for this file alone, use %1.", ownKey)}),
            isShared ? question->key() : ownKey, question->choices());
    }
}

Json withOwnSetting(Json files, const std::string& key, const std::string& address,
                    const Json& value)
{
    const std::size_t dot = address.rfind('.');
    const std::string name = address.substr(0, dot);
    if (dot == std::string::npos || !files.contains(name)) {
        std::vector<std::string> names;
        std::ranges::transform(namedFilesOf(key, files), std::back_inserter(names),
                               &NamedFile::name);
        throw InputError(msg("A file's own setting is written %1.NAME.KEY, but %2 is not that. The "
                             "names are: %3.",
                             key, inQuotes(address), quotedList(names)),
                         key);
    }
    if (settingOf(address) == "path")
        throw InputError(msg("To change the path of %1, set all of %2.", inQuotes(name), key), key);
    Json& entry = files[name];
    if (!entry.is_object())
        entry = Json{{"path", entry}};
    if (value.is_null())
        entry.erase(settingOf(address));
    else
        entry[settingOf(address)] = value;
    return files;
}

Json joinedDataSections(const Json& sections, const std::vector<std::string>& fileKeys)
{
    Json joinedSection = Json::object();
    for (const Json& section : sections) {
        if (!section.is_object())
            throw InputError(msg("Each item of data must hold keys and values."), "data");
        Json settings = section;
        for (const std::string& key : fileKeys)
            settings.erase(key);
        for (const std::string& key : fileKeys) {
            if (section.contains(key))
                joinedSection[key].emplace_back(settings)["path"] = section[key];
        }
    }
    return joinedSection;
}

} // namespace lathe
