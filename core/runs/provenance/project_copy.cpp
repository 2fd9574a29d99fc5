#include "runs/provenance/project_copy.h"

#include "runs/provenance/code_files.h"
#include "runs/provenance/code_secrets.h"
#include "runs/provenance/provenance.h"
#include "system/projects/program_output.h"
#include "system/projects/project_files.h"

namespace lathe {

namespace fs = std::filesystem;

ProjectCopy::ProjectCopy(const RunFolder& run, const Path& directory)
    : m_run(run), m_directory(fs::weakly_canonical(directory))
{
    const Provenance provenance(run);
    Json record = provenance.record();
    if (!record["code"].is_object())
        return;
    m_snapshot = CodeSnapshot::read(provenance.snapshotFile());
    m_commit = record["git"].is_object() ? record["git"].value("commit", "") : "";
    m_root = m_directory;
    for (const Path& part : Path(record["code"].value("directory", ".")))
        m_root = part == "." ? m_root : m_root.parent_path();
    m_mirror = fs::weakly_canonical(run.projectCopy()) / "root";
}

bool ProjectCopy::isInUse(const RunFolder& run)
{
    return pathExists(startMarkOf(run));
}

std::optional<std::string> ProjectCopy::codeTextAt(const Path& file)
{
    std::error_code missing;
    if (!fs::is_regular_file(file, missing) || FileStamp::of(file).size > 2 * largestCodeFile)
        return std::nullopt;
    return readFile(file);
}

std::vector<Path> ProjectCopy::entriesOf(const Path& folder)
{
    std::vector<Path> entries;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder, missing))
        entries.push_back(entry.path());
    return entries;
}

std::string ProjectCopy::nameOf(const Path& path) const
{
    return isInside(path, m_root) ? path.lexically_relative(m_root) : Path();
}

std::optional<std::string> ProjectCopy::launchedText(const std::string& name) const
{
    const std::string& stored = m_snapshot.files.at(name).text;
    if (auto text = withCodeSecrets(stored, codeTextAt(m_root / name).value_or("")))
        return text;
    if (m_commit.empty())
        return std::nullopt;
    const ProgramOutput committed = runGit(m_root, {"cat-file", "blob", m_commit + ":./" + name},
                                           {}, {.bytes = largestCodeFile});
    // An uncommitted change of just the secret cannot be seen here, but the diff names the file.
    const Path diff = Provenance(m_run).diffFile();
    const bool wasEdited =
        pathExists(diff) && readFile(diff).find("/" + name + "\n") != std::string::npos;
    return committed.status == 0 && !wasEdited ? withCodeSecrets(stored, committed.text)
                                               : std::nullopt;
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

std::vector<std::string> ProjectCopy::secrets() const
{
    std::vector<std::string> all;
    for (const auto& [name, file] : m_snapshot.files) {
        if (file.text.find(codeSecretMarker) != std::string::npos)
            std::ranges::copy(secretsLeftOut(file.text, launchedText(name).value_or(file.text)),
                              std::back_inserter(all));
    }
    return all;
}

bool ProjectCopy::holdsCode(const std::string& folder) const
{
    const auto first = m_snapshot.files.lower_bound(folder + "/");
    return first != m_snapshot.files.end() && first->first.starts_with(folder + "/");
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
        const Path target = pending.path() / m_mirror.filename() / m_root.relative_path() / name;
        createFolders(target.parent_path());
        File::create(target).write(*text);
        if (file.isExecutable)
            fs::permissions(target, fs::perms::owner_exec, fs::perm_options::add);
    }
    File::create(pending.path() / startMarkOf(m_run).filename());
    pending.commit();
    linkOthers();
}

Path ProjectCopy::placeOf(const Path& path) const
{
    std::error_code unreadable;
    const Path real = path.is_absolute() ? fs::weakly_canonical(path, unreadable) : Path();
    const std::string name = real.empty() ? "" : nameOf(real);
    if (name == "." || real == m_directory)
        return copyOf(name == "." ? m_root : real);
    return m_snapshot.files.contains(name) || holdsCode(name) ? copyOf(real) : path;
}

void settleProgramFiles(const RunFolder& run)
{
    for (const Message& problem : FoundLogs(run.path()).keep())
        run.log("Warning: " + problem.english());
    try {
        if (!ProjectCopy::isInUse(run))
            return;
        for (const Path& file :
             ProjectCopy(run, run.job().value("directory").get<std::string>()).dissolve())
            run.log("The program wrote a file that was also written in the project. Its version "
                    "is " +
                    file.string() + ".");
    } catch (const std::exception& error) {
        run.log("Warning: some of the program's files stay in " + run.projectCopy().string() +
                ". " + causeSentence(error).english());
    }
}

} // namespace lathe
