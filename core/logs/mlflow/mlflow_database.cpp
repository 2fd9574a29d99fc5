#include "logs/mlflow/mlflow_database.h"

#include "base/clock.h"
#include "base/name_words.h"
#include "logs/hyperparameters.h"
#include "logs/mlflow/mlflow_run.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <sqlite3.h>

#include <cfloat>
#include <cmath>
#include <mutex>
#include <set>

namespace lathe {
namespace {

constexpr int busyMilliseconds = 5000;
constexpr int longestCell = 16'000'000;
constexpr std::size_t mostKnownDatabases = 64;
constexpr std::int64_t rowsInAQuery = 50'000;
constexpr std::int64_t mostDamagedRows = 100'000;

SQLite::Database openMlflowStore(const Path& file)
{
    SQLite::Database database(file.string(), SQLite::OPEN_READONLY | SQLite::OPEN_NOMUTEX,
                              busyMilliseconds);
    sqlite3_limit(database.getHandle(), SQLITE_LIMIT_LENGTH, longestCell);
    // A view in place of a table could compute without end.
    sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    // Without this, SQLite refuses all of a file whose end is missing.
    database.exec("PRAGMA writable_schema = ON");
    return database;
}

bool isDamage(const SQLite::Exception& error)
{
    return error.getErrorCode() == SQLITE_CORRUPT || error.getErrorCode() == SQLITE_NOTADB;
}

InputError unreadableStore(const Path& file, const SQLite::Exception& error)
{
    return InputError(msg("Cannot read %1: %2.", file, error.what()));
}

/// What one look at a database finds of a run, without reading its points.
struct StoredRun {
    double started = 0;
    bool isDeleted = false;
    Path artifacts;
    std::string launch;
    FileStamp stamp; ///< made up from the run's rows
};

struct StoreOverview {
    std::array<FileStamp, 2> stamps; ///< of the file and its write-ahead log
    std::map<std::string, StoredRun> runs;
};

Path artifactsOf(const Path& file, const std::string& experiment, const std::string& run,
                 std::string address)
{
    // The recorded path is absolute, so it is wrong once the project has moved.
    Path beside = file.parent_path() / "mlruns" / experiment / run / "artifacts";
    address.erase(0, address.starts_with("file://") ? 7 : 0);
    return pathExists(beside) || !address.starts_with('/') ? beside : Path(address);
}

/// Sets the run's launch, and a stamp that changes with its points, parameters and tags.
void addRowFacts(SQLite::Statement& facts, const std::string& id, StoredRun& run)
{
    facts.tryReset();
    facts.bind(1, id);
    facts.executeStep();
    run.launch = facts.getColumn(0).getString();
    const auto milliseconds =
        std::clamp<std::int64_t>(facts.getColumn(1).getInt64(), 0, INT64_MAX / 1'000'000);
    run.stamp = {1, std::hash<std::string>()(facts.getColumn(2).getString()),
                 milliseconds * 1'000'000};
    facts.reset();
}

void readOverview(const Path& file, StoreOverview& overview)
{
    const SQLite::Database database = openMlflowStore(file);
    if (!std::ranges::all_of(std::array{"runs", "metrics", "params", "tags", "experiments"},
                             [&](const char* table) { return database.tableExists(table); }))
        return;
    SQLite::Statement runs(database, R"(
        SELECT run_uuid, start_time, experiment_id, artifact_uri, 'deleted' IN (lifecycle_stage,
            (SELECT lifecycle_stage FROM experiments e WHERE e.experiment_id = runs.experiment_id))
        FROM runs)");
    while (runs.executeStep()) {
        const std::string id = runs.getColumn(0).getString();
        if (id.empty() || id.find_first_of("/.") != id.npos)
            continue;
        overview.runs[id] = {
            runs.getColumn(1).getDouble() / 1000,
            runs.getColumn(4).getInt() != 0,
            artifactsOf(file, runs.getColumn(2).getString(), id, runs.getColumn(3).getString()),
            {},
            overview.stamps[0]};
    }
    SQLite::Statement facts(database, R"(
        SELECT (SELECT value FROM tags WHERE run_uuid = ?1 AND key = ?2),
            (SELECT timestamp FROM metrics WHERE run_uuid = ?1 ORDER BY rowid DESC LIMIT 1),
            printf('%d %d %s', (SELECT max(rowid) FROM metrics WHERE run_uuid = ?1),
                (SELECT count(*) FROM params WHERE run_uuid = ?1),
                (SELECT group_concat(key || value) FROM tags WHERE run_uuid = ?1)))");
    facts.bind(2, mlflowLaunchTag);
    for (auto& [id, run] : overview.runs) {
        try {
            addRowFacts(facts, id, run);
        } catch (const SQLite::Exception& error) {
            if (!isDamage(error)) // the run's reader names the damage
                throw;
        }
    }
}

/// Each of a database's runs asks for this at every poll, so it is kept until the file changes.
/// Throws SQLite::Exception.
std::shared_ptr<const StoreOverview> overviewOfStore(const Path& file)
{
    static std::mutex mutex;
    static std::map<Path, std::shared_ptr<const StoreOverview>> known;
    const Path real = std::filesystem::weakly_canonical(file);
    StoreOverview overview{{FileStamp::of(real), FileStamp::of(real.native() + "-wal")}};
    const std::lock_guard lock(mutex);
    if (const auto found = known.find(real);
        found != known.end() && found->second->stamps == overview.stamps)
        return found->second;
    readOverview(real, overview);
    // A second commit within one tick of the file system's clock would go unseen.
    if (std::abs(wallTime() -
                 std::max(overview.stamps[0].seconds(), overview.stamps[1].seconds())) < 0.05)
        overview.stamps = {};
    if (known.size() >= mostKnownDatabases)
        known.clear();
    return known[real] = std::make_shared<const StoreOverview>(std::move(overview));
}

std::optional<StoredRun> storedRunOf(const LogSource& source)
{
    try {
        const auto overview = overviewOfStore(source.folder / source.database);
        const auto found = overview->runs.find(source.run);
        return found == overview->runs.end() ? std::nullopt : std::optional(found->second);
    } catch (const SQLite::Exception&) {
        return std::nullopt;
    }
}

class MlflowDatabaseReader : public LogReader {
public:
    MlflowDatabaseReader(LogSource source, double since)
        : m_source(std::move(source)), m_file(m_source.folder / m_source.database), m_since(since)
    {
    }

    void update(const StampedFiles& files, MetricHistory& history,
                const Progress& progress) override
    try {
        if (files.empty())
            return startOver(history);
        const auto overview = overviewOfStore(m_file);
        const auto run = overview->runs.find(m_source.run);
        if (run == overview->runs.end())
            throw InputError(msg("%1 no longer has this run.", m_file));
        const SQLite::Database database = openMlflowStore(m_file);
        if (!hasOnlyGrown(database))
            startOver(history);
        if (history.began() == 0)
            history.restart(0, run->second.started);
        for (const Path& image : mlflowImageFiles(run->second.artifacts)) {
            if (m_images.insert(image).second)
                addMlflowImage(image, history);
        }
        describeMlflowRun(valuesIn(database, "params", history),
                          valuesIn(database, "tags", history), history);
        readPoints(database, history, progress);
    } catch (const SQLite::Exception& error) {
        throw unreadableStore(m_file, error);
    }

private:
    void startOver(MetricHistory& history)
    {
        *this = MlflowDatabaseReader(m_source, m_since);
        history = {};
    }

    /// A VACUUM or a migration may number the rows anew.
    bool hasOnlyGrown(const SQLite::Database& database) const
    try {
        SQLite::Statement last(database, "SELECT 1 FROM metrics WHERE rowid = ? AND run_uuid = ? "
                                         "AND timestamp = ? AND step = ?");
        SQLite::bind(last, m_lastRow, m_source.run, m_lastTime, m_lastStep);
        return last.executeStep();
    } catch (const SQLite::Exception& error) {
        if (!isDamage(error))
            throw;
        return false;
    }

    MlflowValues valuesIn(const SQLite::Database& database, const std::string& table,
                          MetricHistory& history) const
    {
        MlflowValues values;
        try {
            SQLite::Statement rows(database,
                                   "SELECT key, value FROM " + table + " WHERE run_uuid = ?");
            rows.bind(1, m_source.run);
            while (values.size() < mostParameters && rows.executeStep())
                values[rows.getColumn(0).getString()] =
                    rows.getColumn(1).getString().substr(0, longestMlflowValue);
        } catch (const SQLite::Exception& error) {
            if (!isDamage(error))
                throw;
            history.warning =
                msg("%1 is damaged in its table %2, so some are missing.", m_file, table);
        }
        return values;
    }

    void readPoints(const SQLite::Database& database, MetricHistory& history,
                    const Progress& progress)
    {
        SQLite::Statement rows(database,
                               "SELECT rowid, key, value, timestamp, step, is_nan FROM metrics "
                               "WHERE run_uuid = ? AND rowid > ? ORDER BY rowid LIMIT ?");
        for (std::int64_t count = rowsInAQuery, damaged = 0; count == rowsInAQuery;) {
            progress.report({msg("Reading the metrics")});
            rows.tryReset();
            SQLite::bind(rows, m_source.run, m_lastRow, rowsInAQuery);
            try {
                for (count = 0; rows.executeStep(); ++count)
                    addRow(rows, history);
            } catch (const SQLite::Exception& error) {
                if (!isDamage(error))
                    throw;
                history.noteDamage(
                    msg("%1 is damaged after row %2 of its metrics", m_file, m_lastRow));
                count = ++damaged < mostDamagedRows && skipRow(database) ? rowsInAQuery : 0;
            }
        }
    }

    /// Passes over the run's next row, which an index may know although its page is damaged.
    bool skipRow(const SQLite::Database& database)
    try {
        SQLite::Statement next(database,
                               "SELECT min(rowid) FROM metrics WHERE run_uuid = ? AND rowid > ?");
        SQLite::bind(next, m_source.run, m_lastRow);
        if (!next.executeStep() || next.getColumn(0).getInt64() <= m_lastRow)
            return false;
        m_lastRow = next.getColumn(0).getInt64();
        return true;
    } catch (const SQLite::Exception&) {
        return false;
    }

    void addRow(SQLite::Statement& row, MetricHistory& history)
    {
        const std::int64_t number = row.getColumn(0).getInt64();
        if (number <= m_lastRow)
            throw SQLite::Exception("rows out of order", SQLITE_CORRUPT);
        m_lastRow = number;
        m_lastTime = row.getColumn(3).getInt64();
        m_lastStep = row.getColumn(4).getInt64();
        // MLflow stores an infinity as the largest double.
        const double value = row.getColumn(2).getDouble();
        addMlflowPoint(row.getColumn(1).getText(), m_lastStep, m_lastTime,
                       row.getColumn(5).getInt() != 0 ? std::nan("")
                       : std::abs(value) == DBL_MAX   ? value * 2
                                                      : value,
                       m_since, history);
    }

    LogSource m_source;
    Path m_file;
    double m_since;
    std::set<Path> m_images;
    std::int64_t m_lastRow = 0;
    std::int64_t m_lastTime = 0;
    std::int64_t m_lastStep = 0;
};

} // namespace

std::vector<LogSource> mlflowRunsIn(const Path& file, const std::string& launch)
{
    if (!file.has_extension() || !isListed(file.extension().native(), ".db .sqlite .sqlite3"))
        return {};
    const LogSource store{file.parent_path(), LogSource::Format::Mlflow, file.filename()};
    std::vector<LogSource> sources;
    try {
        const auto overview = overviewOfStore(file);
        for (const auto& [id, run] : overview->runs) {
            if (!run.isDeleted && (launch.empty() || run.launch == launch))
                sources.emplace_back(store).run = id;
        }
    } catch (const SQLite::Exception& error) {
        if (store.database != "mlflow.db")
            return {};
        if (!isDamage(error) || !launch.empty())
            throw unreadableStore(file, error);
        return {store};
    }
    return sources;
}

std::vector<Path> mlflowDatabaseFiles(const LogSource& source)
{
    const Path file = source.folder / source.database;
    std::vector<Path> files{file, file.native() + "-wal"};
    std::erase_if(files, [](const Path& each) { return !pathExists(each); });
    if (const auto run = storedRunOf(source))
        std::ranges::copy(mlflowImageFiles(run->artifacts), std::back_inserter(files));
    return files;
}

StampedFiles mlflowDatabaseStamps(const LogSource& source)
{
    const Path file = source.folder / source.database;
    if (const auto run = storedRunOf(source))
        return {{file, run->stamp}, {file, FileStamp::of(run->artifacts / "images")}};
    return pathExists(file) ? StampedFiles{{file, FileStamp::of(file)}} : StampedFiles();
}

std::unique_ptr<LogReader> makeMlflowDatabaseReader(const LogSource& source, double since)
{
    return std::make_unique<MlflowDatabaseReader>(source, since);
}

} // namespace lathe
