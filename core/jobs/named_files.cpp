#include "jobs/named_files.h"

#include "base/strings.h"
#include "jobs/job.h"

#include <algorithm>
#include <climits>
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

} // namespace

Path givenPath(const std::string& text, const Path& base)
{
    if (text.size() >= PATH_MAX)
        throw InputError("The path " + inQuotes(text) + " has more than " +
                         std::to_string(PATH_MAX - 1) + " bytes.");
    return resolvePath(text, base);
}

Json namedFilesValue(const Json& value, const Path& base)
{
    Json::object_t files;
    std::set<std::string> names; // the object's own search takes linear time
    const auto add = [&](const std::string& name, const Json& entry) {
        if (files.size() == maxNamedFiles)
            throw InputError("A job names at most " + std::to_string(maxNamedFiles) + " files.");
        return names.insert(name).second &&
               !files.emplace_back(name, resolvedEntry(entry, base)).second.is_null();
    };
    std::map<std::string, int> lastCopies;
    for (const Json& item : value.is_array() ? value : Json::array({value})) {
        if (item.is_string() || (item.contains("path") && item["path"].is_string())) {
            if (resolvedEntry(item, base).is_null())
                return {};
            const std::string stem = nameAfterData(pathOfNamedFile(item));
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
            throw InputError("For " + inQuotes(name) + " in " + key + ": " + error.what(), key);
        }
    }
    set.assign(own.givenValues());
}

Json joinedDataSections(const Json& sections, const std::vector<std::string>& fileKeys)
{
    Json joinedSection = Json::object();
    for (const Json& section : sections) {
        if (!section.is_object())
            throw InputError("Each item of data must hold keys and values.", "data");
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
