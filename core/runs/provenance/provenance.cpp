#include "runs/provenance/provenance.h"

#include "base/version.h"
#include "runs/spare_copies.h"
#include "runs/system_load.h"
#include "system/machine.h"

namespace lathe {
namespace {

constexpr int provenanceVersion = 1;

} // namespace

LaunchedCode::LaunchedCode(const Path& directory, const std::optional<Checkout>& given,
                           const Path& workspace, const KnownSecrets& secrets,
                           const Progress& progress)
    : m_checkout(given ? *given : Checkout::of(directory, secrets, progress))
{
    const Path real = std::filesystem::canonical(directory);
    if (given)
        m_checkout.root = real;
    m_directory = real.lexically_relative(m_checkout.root);
    try {
        m_snapshot = CodeSnapshot::take(m_checkout, workspace, secrets, progress);
    } catch (const InputError& error) {
        m_warning =
            msg("The code is not recorded, so the run executes it as it is when it starts. %1",
                error.message());
    }
}

void LaunchedCode::storeIn(const RunFolder& draft, const RunFolder& home)
{
    const Provenance provenance(draft);
    const Json git{{"commit", m_checkout.commit},
                   {"branch", m_checkout.branch.empty() ? Json() : Json(m_checkout.branch)},
                   {"dirty", m_checkout.isDirty}};
    provenance.update(
        {{"git", m_checkout.commit.empty() ? Json() : git},
         {"code", m_snapshot.files.empty() ? Json()
                                           : Json{{"files", m_snapshot.files.size()},
                                                  {"directory", m_directory.string()}}}});
    if (!m_checkout.diff.empty())
        File::createPrivate(provenance.diffFile()).write(m_checkout.diff);
    if (m_snapshot.files.empty())
        return;
    std::error_code cannotLink;
    std::filesystem::create_hard_link(m_stored, provenance.snapshotFile(), cannotLink);
    if (cannotLink)
        m_snapshot.write(provenance.snapshotFile());
    m_stored = Provenance(home).snapshotFile();
}

void LaunchedCode::supersedeIn(const RunFolder& run)
{
    const Provenance provenance(run);
    Json earlier = Json::array();
    try {
        Json record = provenance.record();
        earlier = record.value("earlier", earlier);
        if (record["code"].is_object() && record["code"].value("directory", "") == m_directory &&
            CodeSnapshot::read(provenance.snapshotFile()).files == m_snapshot.files)
            return;
        earlier.push_back({{"until_step", run.progress().step}, {"git", record["git"]}});
    } catch (const InputError&) {
        earlier.push_back({{"until_step", run.progress().step}, {"git", nullptr}});
    }
    // Without a snapshot in its record, a run that is killed here executes the present code too.
    provenance.update({{"earlier", earlier}, {"git", nullptr}, {"code", nullptr}});
    for (const Path& file : {provenance.snapshotFile(), provenance.diffFile()}) {
        if (pathExists(file))
            renamePath(file, file.string() + "." + std::to_string(earlier.size()));
    }
    storeIn(run, run);
    run.log("The run goes on with the code as it is now.");
    if (!m_warning.empty())
        run.log("Warning: " + m_warning.english());
}

Json Provenance::record() const
{
    Json record{{"git", nullptr},    {"code", nullptr},    {"packages", Json::object()},
                {"python", nullptr}, {"command", nullptr}, {"devices", Json::array()}};
    if (pathExists(recordFile())) {
        const Json stored = readJsonFile(recordFile());
        requireVersion(stored, provenanceVersion, recordFile());
        record.update(stored);
        record.erase("version");
    }
    return record;
}

void Provenance::update(const Json& fields) const
{
    Json stored = readJsonIfWhole(recordFile());
    if (!stored.is_object())
        stored = {{"version", provenanceVersion}};
    stored.update(fields);
    createFolders(m_folder);
    writeJsonFile(recordFile(), stored);
}

Json Provenance::shown() const
{
    Json all = record();
    if (Json& git = all["git"]; git.is_object())
        git["diff"] = !pathExists(diffFile())   ? Json("")
                      : isForbidden(diffFile()) ? Json()
                                                : Json(readFile(diffFile()));
    return all;
}

void recordMachine(const RunFolder& run, const Job& job)
{
    Json devices = Json::array();
    devices.push_back({{"kind", "cpu"}, {"name", processorName()}, {"cores", usableCores()}});
    for (const Gpu& gpu : gpusOfRun(job))
        devices.push_back({{"kind", "gpu"},
                           {"name", gpu.name},
                           {"id", gpu.id},
                           {"memory_bytes", gpu.memoryBytes}});
    Json fields{{"lathe", latheVersion()}, {"host", hostName()}, {"devices", devices}};
    if (!job.type().runsUserProgram)
        fields["packages"] = {{"lathe", latheVersion()}};
    Provenance(run).update(fields);
}

} // namespace lathe
