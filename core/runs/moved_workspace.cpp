#include "runs/moved_workspace.h"

#include "base/name_words.h"

namespace lathe {
namespace {

bool holdsPaths(const OptionInfo& option)
{
    using enum OptionInfo::Kind;
    return option.kind == File || option.kind == Folder || option.kind == Model ||
           option.kind == NamedFiles || option.key.starts_with("sidecar.");
}

void forEachText(Json& value, const std::function<void(std::string&)>& visit)
{
    if (value.is_string())
        return visit(value.get_ref<std::string&>());
    if (value.is_structured()) {
        for (Json& item : value)
            forEachText(item, visit);
    }
}

/// Whether a path that a command's word holds can start or end beside this character.
bool endsPathInText(std::string_view text, std::size_t at)
{
    return at >= text.size() || std::string_view(" =:,;'\"").find(text[at]) != text.npos;
}

} // namespace

WorkspaceMove::WorkspaceMove(const RunFolder& run, const Json& launches, const Job& stored)
    : m_place(std::filesystem::absolute(run.workspace()))
{
    bool mayHaveMoved = false;
    for (const Json& launch : launches) {
        const bool isRecorded = launch.contains("workspace") && launch["workspace"].is_string();
        const std::string place = isRecorded ? launch["workspace"].get<std::string>() : "";
        mayHaveMoved = mayHaveMoved || place != m_place;
        if (!place.empty() && place != m_place)
            m_formerPlaces.insert(place);
    }
    if (!mayHaveMoved)
        return;
    // A launch may not have recorded its workspace, or may have reached it through a link.
    for (const OptionInfo& option : stored.type().options) {
        Json value = stored.value(option.key);
        forEachText(value, [&](const std::string& text) {
            const std::size_t start = text.starts_with('/') ? 0 : text.find("=/") + 1;
            if (text[start] == '/')
                inferFormerPlace(text.substr(start), holdsPaths(option));
        });
    }
}

/// A path that is gone, and whose tail exists in the workspace, tells where the workspace was. For
/// an option the fingerprint then checks the content. Any other text must name one of the runs.
void WorkspaceMove::inferFormerPlace(const Path& path, bool isOption)
{
    if (pathExists(path))
        return;
    Path place;
    for (auto part = path.begin(); std::next(part) != path.end(); ++part) {
        place /= *part;
        const Path end = path.lexically_relative(place);
        const auto second = std::next(end.begin());
        const bool namesRun = *end.begin() == "runs" && second != end.end() && !second->empty() &&
                              pathExists(m_place / "runs" / *second);
        const bool isOwn = isListed(end.native(), ". runs trash queue examples");
        if (place != m_place && (namesRun || (isOption && !isOwn && pathExists(m_place / end)))) {
            m_formerPlaces.insert(place);
            return;
        }
    }
}

std::string WorkspaceMove::movedPath(const std::string& path) const
{
    for (const std::string& place : m_formerPlaces) {
        if (!path.starts_with(place) || (path.size() > place.size() && path[place.size()] != '/'))
            continue;
        if (std::string moved = m_place.string() + path.substr(place.size()); pathExists(moved))
            return moved;
    }
    return path;
}

std::string WorkspaceMove::movedInText(std::string text) const
{
    for (const std::string& place : m_formerPlaces) {
        for (std::size_t at = 0; !pathExists(place) && (at = text.find(place, at)) != text.npos;
             ++at) {
            const std::size_t end = at + place.size();
            if ((at == 0 || endsPathInText(text, at - 1)) &&
                (endsPathInText(text, end) || text[end] == '/'))
                text.replace(at, place.size(), m_place);
        }
    }
    return text;
}

Json WorkspaceMove::appliedToCommand(Json options) const
{
    for (const char* key : {"command", "parameters"}) {
        if (options.contains(key))
            forEachText(options[key], [&](std::string& text) { text = movedInText(text); });
    }
    return options;
}

Job WorkspaceMove::appliedTo(Job job) const
{
    Json values = m_formerPlaces.empty() ? Json::object() : appliedToCommand(job.givenValues());
    for (const auto& item : values.items()) {
        if (holdsPaths(job.type().option(item.key())))
            forEachText(item.value(), [&](std::string& text) { text = movedPath(text); });
        if (item.value() != job.value(item.key()))
            job.set(item.key(), item.value(), m_place);
    }
    return job;
}

} // namespace lathe
