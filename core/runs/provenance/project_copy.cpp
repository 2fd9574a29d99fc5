#include "runs/provenance/project_copy.h"

#include "runs/provenance/code_files.h"
#include "runs/provenance/provenance.h"
#include "system/projects/project_files.h"

namespace lathe {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> codeTextAt(const Path& file)
{
    std::error_code missing;
    if (!fs::is_regular_file(file, missing) || FileStamp::of(file).size > 2 * largestCodeFile)
        return std::nullopt;
    return readFile(file);
}

std::vector<Path> namesInFolder(const Path& folder)
{
    std::vector<Path> names;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder, missing))
        names.push_back(entry.path().filename());
    return names;
}

/// Moves a file or a link, also to another file system.
void moveAcross(const Path& from, const Path& to)
{
    createFolders(to.parent_path());
    std::error_code isElsewhere;
    fs::rename(from, to, isElsewhere);
    if (!isElsewhere)
        return;
    const Path aside = to.native() + ".partial";
    fs::remove(aside);
    fs::copy(from, aside, fs::copy_options::copy_symlinks);
    renamePath(aside, to);
    fs::remove(from);
}

} // namespace

ProjectCopy::ProjectCopy(const RunFolder& run, const Path& directory) : m_run(run)
{
    const Provenance provenance(run);
    const Json code = provenance.record()["code"];
    if (!code.is_object())
        return;
    m_snapshot = CodeSnapshot::read(provenance.snapshotFile());
    m_root = fs::weakly_canonical(directory);
    for (const Path& part : Path(code.value("directory", ".")))
        m_root = part == "." ? m_root : m_root.parent_path();
    m_copy = fs::weakly_canonical(run.projectCopy()) / m_root.filename();
}

std::optional<std::string> ProjectCopy::launchedText(const std::string& name) const
{
    return withCodeSecrets(m_snapshot.files.at(name).text, codeTextAt(m_root / name).value_or(""));
}

std::vector<std::string> ProjectCopy::changedFiles() const
{
    std::vector<std::string> changed;
    for (const auto& [name, file] : m_snapshot.files) {
        const auto present = codeTextAt(m_root / name);
        if (!present || withCodeSecrets(file.text, *present) != present)
            changed.push_back(name);
    }
    return changed;
}

bool ProjectCopy::holdsCode(const Path& folder) const
{
    const std::string prefix = folder / "";
    const auto first = m_snapshot.files.lower_bound(prefix);
    return first != m_snapshot.files.end() && first->first.starts_with(prefix);
}

void ProjectCopy::create() const
{
    PendingFolder pending(m_run.projectCopy());
    fs::permissions(pending.path(), fs::perms::owner_all); // the files have their secrets again
    for (const auto& [name, file] : m_snapshot.files) {
        const auto text = launchedText(name);
        if (!text)
            throw InputError(
                msg("%1 had a secret at the launch, which Lathe does not store, and that "
                    "line has changed since. Put it back, or launch the run again.",
                    m_root / name));
        const Path target = pending.path() / m_root.filename() / name;
        createFolders(target.parent_path());
        File::create(target).write(*text);
        if (file.isExecutable)
            fs::permissions(target, fs::perms::owner_exec, fs::perm_options::add);
    }
    pending.commit();
    linkOthers({});
}

void ProjectCopy::linkOthers(const Path& folder) const
{
    for (const Path& each : namesInFolder(m_root / folder)) {
        const Path name = folder / each;
        if (holdsCode(name)) {
            linkOthers(name);
        } else if (!m_snapshot.files.contains(name) && each != "__pycache__") {
            // A link to the project's code must lead to the copy's.
            const Path target =
                fs::is_symlink(m_root / name) ? fs::weakly_canonical(m_root / name) : m_root / name;
            fs::create_symlink(placeOf(target), m_copy / name);
        }
    }
}

Path ProjectCopy::placeOf(const Path& path) const
{
    std::error_code unreadable;
    const Path real = path.is_absolute() ? fs::weakly_canonical(path, unreadable) : Path();
    if (real.empty() || !isInside(real, m_root))
        return path;
    const Path name = real.lexically_relative(m_root);
    if (name == ".")
        return m_copy;
    return m_snapshot.files.contains(name) || holdsCode(name) ? m_copy / name : path;
}

void ProjectCopy::moveBack(const Path& folder, std::vector<Path>& kept) const
{
    for (const Path& each : namesInFolder(m_copy / folder)) {
        const Path name = folder / each;
        const Path made = m_copy / name;
        const Path home = m_root / name;
        if (fs::is_symlink(made)) {
            // Those that linkOthers() made are absolute.
            if (fs::read_symlink(made).is_relative())
                moveAcross(made, home);
        } else if (fs::is_directory(made)) {
            if (each != "__pycache__")
                moveBack(name, kept);
        } else if (const auto stored = m_snapshot.files.find(name);
                   stored == m_snapshot.files.end()) {
            if (fs::is_regular_file(made))
                moveAcross(made, home);
        } else if (const auto text = codeTextAt(made);
                   !text || withCodeSecrets(stored->second.text, *text) != text) {
            const bool isEdited = launchedText(name) != codeTextAt(home);
            moveAcross(made, isEdited ? kept.emplace_back(m_run.output() / name) : home);
        }
    }
}

std::vector<Path> ProjectCopy::dissolve() const
{
    std::vector<Path> kept;
    if (!m_copy.empty() && pathExists(m_copy)) {
        moveBack({}, kept);
        removeFolder(m_run.projectCopy());
    }
    return kept;
}

void settleProgramFiles(const RunFolder& run)
{
    for (const Message& problem : FoundLogs(run.path()).keep())
        run.log("Warning: " + problem.english());
    try {
        if (!pathExists(run.projectCopy()))
            return;
        for (const Path& file :
             ProjectCopy(run, run.job().value("directory").get<std::string>()).dissolve())
            run.log(
                "The program changed a file that was also edited in the project. Its version is " +
                file.string() + ".");
    } catch (const std::exception& error) {
        run.log("Warning: some of the program's files stay in " + run.projectCopy().string() +
                ". " + causeSentence(error).english());
    }
}

} // namespace lathe
