#include "options/job_paths.h"

#include "base/strings.h"
#include "models/hub/hub.h"

#include <climits>

namespace lathe {

bool isMarkedRemote(std::string_view path)
{
    return path.starts_with(remoteMark);
}

std::string markedRemote(const Path& path)
{
    return std::string(remoteMark) + path.native();
}

std::string withoutRemoteMark(const std::string& path)
{
    if (!isMarkedRemote(path))
        return path;
    const std::string rest = path.substr(remoteMark.size());
    return rest.starts_with('/') || rest.starts_with("~/") || rest == "~" ? rest : "~/" + rest;
}

Path givenPath(const std::string& text, const Path& base)
{
    if (text.size() >= PATH_MAX)
        throw InputError(msg("The path %1 has more than %2 bytes.", inQuotes(text), PATH_MAX - 1));
    if (isMarkedRemote(text))
        return text;
    // A job file on the server names the files beside it.
    if (isMarkedRemote(base.native()) && !text.starts_with('/') && !text.starts_with('~'))
        return markedRemote((Path(withoutRemoteMark(base)) / text).lexically_normal());
    return resolvePath(text, isMarkedRemote(base.native()) ? Path() : base);
}

Job withPaths(Job job, const PathChange& change)
{
    using enum OptionInfo::Kind;
    for (const OptionInfo& option : job.type().options) {
        if (!job.m_values.contains(option.key))
            continue;
        Json& value = job.m_values[option.key];
        const auto apply = [&](Json& path) {
            path = blaming(option.key, [&] { return change(option, path.get<std::string>()); });
        };
        if (option.kind == NamedFiles) {
            for (Json& entry : value)
                apply(entry.is_object() ? entry["path"] : entry);
        } else if (option.kind == File || option.kind == Folder ||
                   (option.kind == Model && !isHubName(value.get<std::string>()))) {
            apply(value);
        }
    }
    return job;
}

Job withoutRemoteMarks(const Job& job)
{
    return withPaths(job, [](const OptionInfo&, const std::string& path) {
        return isMarkedRemote(path) ? resolvePath(withoutRemoteMark(path), "/").string() : path;
    });
}

} // namespace lathe
