#include "workspace/remote/job_upload.h"

#include "base/strings.h"
#include "options/job_paths.h"
#include "workspace/api/upload_plan.h"

namespace lathe {
namespace {

/// A check looks only at files that the job names, such as the program. A form checks after every
/// edit, and must not send a whole folder that the user has not decided on.
void keepNamedFiles(UploadPlan& plan, const Job& job)
{
    std::vector<std::string> named;
    for (const auto& [key, value] : job.givenValues().items()) {
        for (const Json& word : value) { // a single value is its own only item
            const Path path = word.is_string()
                                  ? (plan.source / word.get<std::string>()).lexically_normal()
                                  : plan.source;
            if (path != plan.source && path != plan.source / "" &&
                path.native().starts_with(plan.source.native()))
                named.push_back(path);
        }
    }
    std::erase_if(plan.files, [&](const LocalFile& file) {
        // A data set's sidecar has the data set's name, and then a suffix.
        return std::ranges::none_of(named, [&](const std::string& name) {
            const std::string& path = file.source.native();
            return path == name || path.starts_with((Path(name) / "").native()) ||
                   path.starts_with(name + ".");
        });
    });
}

} // namespace

std::string JobUpload::copyOf(const Job& job, const OptionInfo& option, const std::string& path)
{
    using enum OptionInfo::Kind;
    if (isMarkedRemote(path))
        return path;
    if (const auto found = m_copies.find(path); found != m_copies.end())
        return found->second;
    const bool isProject = option.kind == Folder && job.type().runsUserProgram;
    UploadPlan plan = isProject ? UploadPlan::ofProject(path, m_progress)
                      : option.kind == File || option.kind == NamedFiles
                          ? UploadPlan::ofTable(path)
                          : UploadPlan::ofArtifact(path);
    if (isProject && m_purpose == Purpose::Check)
        keepNamedFiles(plan, job);
    const bool isPrivate = isProject && m_purpose == Purpose::Launch;
    const Path copy =
        plan.send(m_workspace, isPrivate ? UploadedTree::Use::Private : UploadedTree::Use::Shared,
                  isPrivate ? randomToken() : "", m_progress);
    if (isPrivate)
        m_privateTrees.push_back(
            copy.native().substr(0, copy.native().size() - plan.name.native().size() - 1));
    m_copies[plan.source] = copy;
    return m_copies[path] = plan.inside.empty() ? copy : copy / plan.inside;
}

Job JobUpload::uploaded(const Job& job)
{
    if (m_workspace.host().empty())
        return job;
    return withPaths(job, [&](const OptionInfo& option, const std::string& path) {
        return copyOf(job, option, path);
    });
}

void JobUpload::addSubstitutes(const Job& job, const std::vector<std::string>& settings,
                               LaunchRequest& request)
{
    using enum OptionInfo::Kind;
    for (const std::string& setting : settings) {
        if (m_workspace.host().empty() || request.substitutes.contains(setting))
            continue;
        const std::string key(trimmed(setting.substr(0, setting.find('='))));
        const OptionInfo& option = job.type().option(key);
        if (option.key != key || !(option.kind == File || option.kind == Folder ||
                                   option.kind == Model || option.kind == NamedFiles))
            continue;
        Job alone(job.type());
        alone.apply(setting, request.base);
        request.substitutes[setting] =
            key + "=" + dumpJson(uploaded(alone).givenValues().value(key, Json()), -1);
    }
}

Job JobUpload::restored(const Job& job) const
{
    if (m_workspace.host().empty())
        return job;
    return withPaths(job, [&](const OptionInfo&, const std::string& path) {
        const auto found =
            std::ranges::find_if(m_copies, [&](const auto& each) { return each.second == path; });
        return found != m_copies.end() ? found->first
               : isMarkedRemote(path)  ? path
                                       : markedRemote(path);
    });
}

Message JobUpload::restored(const Message& message) const
{
    return message.edited([&](std::string text) {
        for (const auto& [path, copy] : m_copies)
            text = replaced(text, copy, path);
        return text;
    });
}

void JobUpload::discardCopies()
{
    for (const Path& tree : std::exchange(m_privateTrees, {}))
        m_workspace.discardUpload(tree);
}

bool namesRemotePaths(const Job& job)
{
    bool any = false;
    withPaths(job, [&](const OptionInfo&, const std::string& path) {
        any = any || isMarkedRemote(path);
        return path;
    });
    return any;
}

} // namespace lathe
