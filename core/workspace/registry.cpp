#include "workspace/registry.h"

#include "base/file_lock.h"
#include "jobs/job.h"
#include "runs/checkpoints.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <algorithm>
#include <sys/stat.h>

namespace lathe {
namespace {

constexpr int registryVersion = 2;
constexpr int registryWaitMilliseconds = 200;

// The journal stays the default one: WAL fails on network disks, and before SQLite 3.51.3 it can
// corrupt a database that several processes write.
constexpr const char* registrySchema = R"(
CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, stamp TEXT, name TEXT, job TEXT, state TEXT,
    created REAL, error TEXT, labels TEXT, progress TEXT, result TEXT, parent TEXT);
CREATE TABLE IF NOT EXISTS options (run TEXT REFERENCES runs ON DELETE CASCADE, key TEXT,
    value TEXT, PRIMARY KEY (run, key));
CREATE TABLE IF NOT EXISTS checkpoints (run TEXT REFERENCES runs ON DELETE CASCADE, step INTEGER,
    bytes INTEGER, PRIMARY KEY (run, step));
CREATE TABLE IF NOT EXISTS metrics (run TEXT REFERENCES runs ON DELETE CASCADE, metric TEXT,
    last REAL, best REAL, best_step INTEGER, PRIMARY KEY (run, metric));
)";

/// Changes whenever something that the registry holds of the run does.
std::string stampOf(const RunFolder& folder)
{
    std::string stamp;
    for (const Path& path : {folder.path(), folder.recordFile(), folder.labelsFile(),
                             folder.resultFile(), folder.configFile(), folder.checkpoints()}) {
        struct stat status {};
        stat(path.c_str(), &status);
        stamp += std::to_string(status.st_ino) + ":" + std::to_string(status.st_size) + ":" +
                 std::to_string(status.st_mtim.tv_sec) + "." +
                 std::to_string(status.st_mtim.tv_nsec) + " ";
    }
    return stamp;
}

class RegistryDatabase {
public:
    explicit RegistryDatabase(const Path& file)
        : m_database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                     registryWaitMilliseconds)
    {
        m_database.exec("PRAGMA foreign_keys = ON");
        const int version = m_database.execAndGet("PRAGMA user_version").getInt();
        if (version == 0)
            m_database.exec(std::string("BEGIN IMMEDIATE;") + registrySchema +
                            "PRAGMA user_version = " + std::to_string(registryVersion) +
                            "; COMMIT");
        else if (version != registryVersion)
            throw SQLite::Exception("another version of the registry", SQLITE_NOTADB);
    }

    std::optional<RunSummary> find(const RunFolder& folder, const std::string& stamp)
    {
        SQLite::Statement row(m_database, "SELECT job, state, created, error, labels, progress, "
                                          "result, parent FROM runs WHERE id = ? AND stamp = ?");
        row.bind(1, folder.id());
        row.bind(2, stamp);
        if (!row.executeStep())
            return std::nullopt;
        const auto json = [&](int column) { return Json::parse(row.getColumn(column).getText()); };
        return RunSummary{folder.id(),
                          folder.path(),
                          row.getColumn(0).getString(),
                          parseState(row.getColumn(1).getString()),
                          row.getColumn(2).getDouble(),
                          row.getColumn(3).getString(),
                          labelsFromJson(json(4)),
                          progressFromJson(json(5)),
                          json(6),
                          metricsOf(folder.id()),
                          json(7)};
    }

    std::vector<std::string> ids()
    {
        std::vector<std::string> found;
        for (SQLite::Statement row(m_database, "SELECT id FROM runs"); row.executeStep();)
            found.push_back(row.getColumn(0).getString());
        return found;
    }

    void update(const std::vector<std::pair<RunSummary, std::string>>& changed,
                const std::vector<std::string>& gone)
    {
        if (changed.empty() && gone.empty())
            return;
        m_database.exec("BEGIN IMMEDIATE"); // closing the database rolls it back
        for (const std::string& id : gone)
            execute("DELETE FROM runs WHERE id = ?", id);
        for (const auto& [run, stamp] : changed)
            store(run, stamp);
        m_database.exec("COMMIT");
    }

private:
    template <typename... Values>
    void execute(const char* sql, const Values&... values)
    {
        SQLite::Statement statement(m_database, sql);
        int index = 0;
        (statement.bind(++index, values), ...);
        statement.exec();
    }

    // SQLite stores NaN as NULL, which here means a last value of NaN, or no best one.
    std::vector<MetricSummary> metricsOf(const std::string& id)
    {
        SQLite::Statement row(m_database, "SELECT metric, last, best, best_step FROM metrics "
                                          "WHERE run = ? ORDER BY metric");
        row.bind(1, id);
        const auto number = [&](int column) {
            return row.isColumnNull(column) ? std::nullopt
                                            : std::optional(row.getColumn(column).getDouble());
        };
        std::vector<MetricSummary> metrics;
        while (row.executeStep())
            metrics.push_back({row.getColumn(0).getString(), number(1).value_or(std::nan("")),
                               number(2), row.getColumn(3).getInt64()});
        return metrics;
    }

    void store(const RunSummary& run, const std::string& stamp)
    {
        execute("DELETE FROM runs WHERE id = ?", run.id);
        execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", run.id, stamp,
                run.labels.name, run.job, stateName(run.state), run.created, run.error,
                dumpJson(toJson(run.labels), -1), dumpJson(toJson(run.progress), -1),
                dumpJson(run.result, -1), dumpJson(run.parent, -1));
        for (const MetricSummary& metric : run.metrics)
            execute("INSERT INTO metrics VALUES (?, ?, ?, ?, ?)", run.id, metric.metric,
                    metric.last, metric.best.value_or(std::nan("")), metric.bestStep);
        const RunFolder folder(run.folder);
        const Checkpoints checkpoints(folder);
        for (const std::int64_t step : checkpoints.steps())
            execute("INSERT INTO checkpoints VALUES (?, ?, ?)", run.id, step,
                    static_cast<std::int64_t>(folderSize(checkpoints.folderOf(step))));
        try {
            const Job job = Job::read(folder.configFile());
            for (const auto& [key, value] : job.givenValues().items())
                execute("INSERT INTO options VALUES (?, ?, ?)", run.id, key, dumpJson(value, -1));
        } catch (const InputError&) {
            // The run is listed all the same; showing or resuming it names the damage.
        }
    }

    SQLite::Database m_database;
};

/// The database while it works. After its first failure every use does nothing.
class OptionalDatabase {
public:
    explicit OptionalDatabase(Path file) : m_file(std::move(file))
    {
        const auto open = [&] { m_database.emplace(m_file); };
        guarded(open);
        if (!m_database && !std::filesystem::exists(m_file))
            guarded(open);
    }

    template <typename Action>
    void use(Action action)
    {
        if (m_database)
            guarded([&] { action(*m_database); });
    }

private:
    template <typename Action>
    void guarded(Action action)
    {
        bool garbled = true;
        try {
            action();
            return;
        } catch (const SQLite::Exception& error) {
            const int code = error.getErrorCode() & 0xFF;
            garbled = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
                      code == SQLITE_CONSTRAINT;
        } catch (const std::exception&) {
            // A row that SQLite read well, but that makes no sense.
        }
        m_database.reset();
        std::error_code ignored;
        if (garbled) {
            std::filesystem::remove(m_file.string() + "-journal", ignored);
            std::filesystem::remove(m_file, ignored);
        }
    }

    Path m_file;
    std::optional<RegistryDatabase> m_database;
};

RunSummary readWithMetrics(const RunFolder& folder)
{
    RunSummary run = readRunSummary(folder);
    if (isActive(run.state))
        return run;
    try {
        MetricHistory history;
        history.add(readMetrics(folder.path()).events);
        run.metrics = history.summaries();
        // Of equal scores the log takes the first, but the run keeps the one with the lowest loss.
        for (MetricSummary& metric : run.metrics) {
            if (metric.metric == run.progress.bestMetric &&
                metric.best == static_cast<float>(run.progress.bestValue))
                metric.bestStep = run.progress.bestStep;
        }
    } catch (const Error& error) {
        run.error = run.error.empty() ? error.what() : run.error;
    }
    return run;
}

} // namespace

std::vector<RunSummary> Registry::list() const
{
    std::vector<RunFolder> folders;
    std::error_code code;
    for (const auto& entry : std::filesystem::directory_iterator(m_workspace / "runs", code)) {
        if (entry.is_directory(code) && !entry.path().filename().string().starts_with('.'))
            folders.emplace_back(entry.path());
    }
    std::vector<RunSummary> runs = summaries(folders, true);
    std::ranges::sort(runs, std::greater<>(),
                      [](const RunSummary& run) { return std::tie(run.created, run.id); });
    return runs;
}

RunSummary Registry::summary(const RunFolder& folder) const
{
    if (FileLock::isHeld(folder.lockFile()))
        return readWithMetrics(folder);
    return summaries({folder}, false).front();
}

std::vector<RunSummary> Registry::summaries(const std::vector<RunFolder>& folders, bool all) const
{
    OptionalDatabase database(m_workspace / "registry.sqlite");
    std::vector<RunSummary> runs;
    std::vector<std::pair<RunSummary, std::string>> changed;
    std::set<std::string> present;
    for (const RunFolder& folder : folders) {
        const std::string stamp = stampOf(folder);
        std::optional<RunSummary> run;
        if (!FileLock::isHeld(folder.lockFile()))
            database.use([&](RegistryDatabase& open) { run = open.find(folder, stamp); });
        if (!run) {
            run = readWithMetrics(folder);
            if (!isActive(run->state))
                changed.emplace_back(*run, stamp);
        }
        present.insert(folder.id());
        runs.push_back(std::move(*run));
    }
    database.use([&](RegistryDatabase& open) {
        std::vector<std::string> gone = all ? open.ids() : std::vector<std::string>();
        std::erase_if(gone, [&](const std::string& id) { return present.contains(id); });
        open.update(changed, gone);
    });
    return runs;
}

} // namespace lathe
