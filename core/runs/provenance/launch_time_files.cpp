#include "runs/provenance/launch_time_files.h"

#include "base/clock.h"
#include "runs/provenance/code_secrets.h"
#include "runs/provenance/provenance.h"
#include "system/projects/program_output.h"

#include <fcntl.h>
#include <set>
#include <sys/stat.h>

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

/// The time of modification for an unpacked file, in seconds since 1970. For make it must be new.
/// Python takes a file's time and size for its content when it reuses a .pyc, so there the time is
/// long ago and follows the content.
std::int64_t timeForUnpacked(const Path& file, const std::string& text, std::int64_t unpacked)
{
    constexpr std::int64_t year1981 = 347'155'200; // zip files hold nothing before 1980
    return file.extension() != ".py"
               ? unpacked
               : year1981 + static_cast<std::int64_t>(std::hash<std::string>()(text) % 600'000'000);
}

void writeDatedFile(const Path& file, const std::string& text, std::int64_t unpacked)
{
    createFolders(file.parent_path());
    File::create(file).write(text);
    const std::array<timespec, 2> times{
        {{0, UTIME_OMIT}, {timeForUnpacked(file, text, unpacked), 0}}};
    if (utimensat(AT_FDCWD, file.c_str(), times.data(), 0) != 0)
        throw systemError("Cannot write", file);
}

/// Moves the launch-time files that the program has written to the run's output.
void keepWrittenFiles(const RunFolder& run)
{
    const Path root = run.launchTimeFiles() / "root";
    const auto secondsOf = [](const Path& file) {
        return FileStamp::of(file).modified / 1'000'000'000;
    };
    const std::int64_t unpacked = secondsOf(run.launchTimeFiles() / "names");
    std::vector<Path> written;
    std::error_code missing;
    for (const auto& entry : fs::recursive_directory_iterator(root, missing)) {
        if (!entry.is_symlink() && entry.is_regular_file() &&
            secondsOf(entry) != timeForUnpacked(entry, codeTextAt(entry).value_or(""), unpacked))
            written.push_back(entry);
    }
    for (const Path& file : written) {
        Path kept = run.output() / file.filename();
        while (pathExists(kept))
            kept += ".moved";
        createFolders(run.output());
        renamePath(file, kept);
        run.log("The program wrote /" + file.lexically_relative(root).string() +
                " after it had changed in the project. Its version is " + kept.string() + ".");
    }
}

} // namespace

LaunchTimeFiles::LaunchTimeFiles(const RunFolder& run, const Path& directory) : m_run(run)
{
    const Provenance provenance(run);
    Json record = provenance.record();
    if (!record["code"].is_object())
        return;
    m_snapshot = CodeSnapshot::read(provenance.snapshotFile());
    m_commit = record["git"].is_object() ? record["git"].value("commit", "") : "";
    m_root = fs::weakly_canonical(directory);
    for (const Path& part : Path(record["code"].value("directory", ".")))
        m_root = part == "." ? m_root : m_root.parent_path();
}

std::optional<std::string> LaunchTimeFiles::launchedText(const std::string& name) const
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

std::vector<std::string> LaunchTimeFiles::changedFiles() const
{
    std::vector<std::string> changed;
    for (const auto& [name, file] : m_snapshot.files) {
        const auto present = codeTextAt(m_root / name);
        if (!present || withCodeSecrets(file.text, *present) != present)
            changed.push_back(name);
    }
    return changed;
}

std::vector<std::string> LaunchTimeFiles::secrets() const
{
    std::vector<std::string> all;
    for (const auto& [name, file] : m_snapshot.files) {
        if (file.text.find(codeSecretMarker) != std::string::npos)
            std::ranges::copy(secretsLeftOut(file.text, launchedText(name).value_or(file.text)),
                              std::back_inserter(all));
    }
    return all;
}

void LaunchTimeFiles::unpack(const std::vector<std::string>& names) const
{
    PendingFolder pending(m_run.launchTimeFiles());
    fs::permissions(pending.path(), fs::perms::owner_all); // the files have their secrets again
    // A little in the past, so that a file that the program writes at once has another time.
    const auto unpacked = static_cast<std::int64_t>(wallTime()) - 1;
    std::set<Path> parts;
    const auto placeOf = [&](const Path& name) {
        const Path file = fs::weakly_canonical((m_root / name).parent_path()) / name.filename();
        parts.insert(name.begin(), name.end());
        return pending.path() / "root" / file.relative_path();
    };
    for (const std::string& name : names) {
        const auto text = launchedText(name);
        if (!text)
            throw InputError(
                msg("%1 had a secret at the launch, which Lathe does not store, and that "
                    "line has changed since. Put it back, or launch the run again.",
                    m_root / name));
        writeDatedFile(placeOf(name), *text, unpacked);
        if (m_snapshot.files.at(name).isExecutable)
            fs::permissions(placeOf(name), fs::perms::owner_exec, fs::perm_options::add);
        // Python would import a package that is new in place of the module.
        const Path package = Path(name).replace_extension() / "__init__.py";
        if (name.ends_with(".py") && !m_snapshot.files.contains(package) &&
            pathExists(m_root / package)) {
            createFolders(placeOf(package).parent_path());
            fs::create_symlink(".hidden", placeOf(package));
        }
    }
    std::string list = "/";
    for (const Path& part : parts)
        list += part.native() + "/";
    writeDatedFile(pending.path() / "names", list, unpacked);
    pending.commit();
}

void settleProgramFiles(const RunFolder& run)
{
    for (const Message& problem : FoundLogs(run.path()).keep())
        run.log("Warning: " + problem.english());
    try {
        if (!pathExists(run.launchTimeFiles()))
            return;
        keepWrittenFiles(run);
        removeFolder(run.launchTimeFiles());
    } catch (const std::exception& error) {
        run.log("Warning: some of the program's files stay in " + run.launchTimeFiles().string() +
                ". " + causeSentence(error).english());
    }
}

} // namespace lathe
