#include "jobs/named_files.h"

#include "base/strings.h"
#include "jobs/job.h"

#include <algorithm>

namespace lathe {
namespace {

Json resolvedEntry(Json entry, const Path& base)
{
    Json& path = entry.is_object() ? entry["path"] : entry;
    if (!path.is_string() || path.get_ref<const std::string&>().find('\0') != std::string::npos)
        return {};
    path = resolvePath(path.get<std::string>(), base).string();
    return entry;
}

} // namespace

Json namedFilesValue(const Json& value, const Path& base)
{
    Json files = Json::object();
    for (const Json& item : value.is_array() ? value : Json::array({value})) {
        if (item.is_string() || (item.contains("path") && item["path"].is_string())) {
            const std::string stem = nameAfterData(pathOfNamedFile(item));
            std::string name = stem == "path" ? "path-1" : stem;
            for (int copy = 2; files.contains(name); ++copy)
                name = stem + "-" + std::to_string(copy);
            files[name] = resolvedEntry(item, base);
            continue;
        }
        for (const auto& [name, entry] : item.items()) {
            if (!item.is_object() || name.empty() ||
                !files.emplace(name, resolvedEntry(entry, base)).second)
                return {};
        }
    }
    return files.empty() || std::count(files.begin(), files.end(), Json()) > 0 ? Json() : files;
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
