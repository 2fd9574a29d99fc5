#include "workspace/remote/job_upload.h"

#include "base/strings.h"
#include "options/command_secrets.h"
#include "options/job_paths.h"
#include "runs/provenance/code_secrets.h"
#include "workspace/api/given_paths.h"
#include "workspace/api/upload_plan.h"

namespace lathe {
namespace {

/// A check needs the names of a project's files, but reads only those that the job names. A form
/// checks after every edit, and must not send a whole folder that the user has not decided on.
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
    for (LocalFile& file : plan.files) {
        // A data set's sidecar has the data set's name, and then a suffix.
        file.isStandIn = std::ranges::none_of(named, [&](const std::string& name) {
            const std::string& path = file.source.native();
            return path == name || path.starts_with((Path(name) / "").native()) ||
                   path.starts_with(name + ".");
        });
    }
}

/// A relative link that leaves the project finds nothing beside the server's copy.
std::vector<Message> warningsAboutLinks(const UploadPlan& plan)
{
    std::vector<Message> warnings;
    for (const LocalFile& file : plan.files) {
        std::error_code isNoLink;
        const Path target = std::filesystem::read_symlink(file.source, isNoLink);
        const Path reached = (file.source.parent_path() / target).lexically_normal();
        if (target.is_relative() && *reached.lexically_relative(plan.source).begin() == "..")
            warnings.push_back(msg("%1 is a link that leads out of the working directory, so it "
                                   "will lead nowhere on the server.",
                                   file.source));
    }
    return warnings;
}

/// The job's working directory if that is on this machine, else "".
Path localDirectoryOf(const Job& job)
{
    const std::string directory = job.givenValues().value("directory", "");
    return isMarkedRemote(directory) ? "" : directory;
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
    if (isProject && m_purpose == Purpose::Check) {
        keepNamedFiles(plan, job);
        m_warnings = warningsAboutLinks(plan);
    }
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
    Job sent = withPaths(job, [&](const OptionInfo& option, const std::string& path) {
        return copyOf(job, option, path);
    });
    for (const OptionInfo& option : job.type().options) {
        if (option.mayBePath && job.givenValues().contains(option.key))
            sent.set(
                option.key,
                blaming(option.key,
                        [&] { return copyIfPath(job.value(option.key), localDirectoryOf(job)); }),
                {});
    }
    return sent;
}

std::string JobUpload::copyIfPath(const std::string& text, const Path& directory)
{
    if (isMarkedRemote(text) || isRemoteSource(text) || text.find('{') != std::string::npos)
        return text;
    const std::string path = resolvePath(text, directory);
    const bool isAbsolute = text.starts_with('/') || text.starts_with('~');
    if (!isAbsolute && (directory.empty() ||
                        !(pathExists(withoutSlice(path)) || pathExists(nlaSidecarPath(path)))))
        return text;
    return m_copies[path] = locateOnWorkspace(m_workspace, path, m_progress);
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
        if (option.key != key ||
            !(option.kind == File || option.kind == Folder || option.kind == Model ||
              option.kind == NamedFiles || option.mayBePath))
            continue;
        Job alone(job.type());
        alone.apply(setting, request.base);
        const Json value =
            option.mayBePath
                ? Json(copyIfPath(alone.givenValues().value(key, ""), localDirectoryOf(job)))
                : uploaded(alone).givenValues().value(key, Json());
        request.substitutes[setting] = key + "=" + dumpJson(value, -1);
    }
}

std::optional<Checkout> JobUpload::checkoutOf(const Job& job) const
{
    const Path directory = localDirectoryOf(job);
    if (m_workspace.host().empty() || !job.type().runsUserProgram || directory.empty())
        return std::nullopt;
    return Checkout::of(directory, withEnvironmentSecrets(hideSecrets(job, {}).secrets), m_progress)
        .narrowedTo(directory);
}

Job JobUpload::restored(const Job& job) const
{
    if (m_workspace.host().empty())
        return job;
    const auto restore = [&](const OptionInfo&, const std::string& path) {
        const auto found =
            std::ranges::find_if(m_copies, [&](const auto& each) { return each.second == path; });
        return found != m_copies.end() ? found->first
               : isMarkedRemote(path)  ? path
                                       : markedRemote(path);
    };
    Job own = withPaths(job, restore);
    for (const OptionInfo& option : job.type().options) {
        const std::string text = option.mayBePath ? job.givenValues().value(option.key, "") : "";
        if (text.starts_with('/') || text.starts_with('~'))
            own.set(option.key, restore(option, text), {});
    }
    return own;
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
