#include "workspace/local/registry_file.h"

#include "runs/checkpoints.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <simdjson.h>
#include <sys/stat.h>
#include <unordered_map>

namespace lathe {
namespace {

/// To be raised whenever the same files give another summary, such as another best value.
constexpr int registryVersion = 5;
constexpr const char* registryFileName = "registry.sqlite";
constexpr int registryWaitMilliseconds = 200;

// The journal stays the default one: WAL fails on network disks, and before SQLite 3.51.3 it can
// corrupt a database that several processes write. The views are for users' own queries.
constexpr const char* registrySchema = R"(
CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, stamp INTEGER, name TEXT, job TEXT, state TEXT,
    created REAL, error TEXT, summary TEXT, facts TEXT, seal INTEGER);
CREATE TABLE IF NOT EXISTS checkpoints (run TEXT REFERENCES runs ON DELETE CASCADE, step INTEGER,
    bytes INTEGER, PRIMARY KEY (run, step));
CREATE VIEW IF NOT EXISTS options AS SELECT runs.id AS run, key, value FROM runs, json_each(facts, '$.options');
CREATE VIEW IF NOT EXISTS metrics AS SELECT runs.id AS run, json_extract(value, '$[0]') AS metric,
    json_extract(value, '$[1]') AS last, json_extract(value, '$[2]') AS best,
    json_extract(value, '$[3]') AS best_step FROM runs, json_each(facts, '$.metrics');
)";

/// The fields of a summary that have no column of their own, as one JSON array.
std::string packedSummary(const RunSummary& run)
{
    const Json imported = !run.imported
                              ? Json()
                              : Json{run.imported->source.folder.string(),
                                     run.imported->source.formatName(), run.imported->root.string(),
                                     run.imported->source.database, run.imported->source.run};
    return dumpJson({toJson(run.labels), toStoredJson(run.progress), run.result, run.parent,
                     run.pace.rowsPerStep, run.pace.rowsPerEpoch, run.checkpoints, imported,
                     run.edited, messageAsJson(run.error), run.slurmJob},
                    -1);
}

/// Converts a parsed value. That is several times as fast as Json::parse(), whose objects copy
/// their members as they grow.
Json unpacked(simdjson::dom::element element)
{
    using Type = simdjson::dom::element_type;
    switch (element.type()) {
    case Type::ARRAY: {
        Json::array_t items;
        items.reserve(element.get_array().size());
        for (const simdjson::dom::element item : simdjson::dom::array(element))
            items.push_back(unpacked(item));
        return items;
    }
    case Type::OBJECT: {
        Json::object_t members;
        members.reserve(element.get_object().size());
        for (const auto [key, value] : simdjson::dom::object(element))
            members.emplace_back(key, unpacked(value));
        return members;
    }
    case Type::INT64:
        return std::int64_t(element);
    case Type::UINT64:
        return std::uint64_t(element);
    case Type::DOUBLE:
        return double(element);
    case Type::STRING:
        return std::string_view(element);
    case Type::BOOL:
        return bool(element);
    default:
        return nullptr;
    }
}

void unpackSummary(Json parts, RunSummary& run)
{
    run.labels = labelsFromJson(parts.at(0));
    run.progress = progressFromJson(parts.at(1));
    run.result = std::move(parts.at(2));
    run.parent = std::move(parts.at(3));
    run.pace = {parts.at(4), parts.at(5)};
    parts.at(6).get_to(run.checkpoints);
    parts.at(8).get_to(run.edited);
    run.error = messageFromJson(parts.at(9));
    if (parts.size() > 10)
        parts.at(10).get_to(run.slurmJob);
    if (const Json& imported = parts.at(7); !imported.is_null()) {
        const LogSource source{imported.at(0).get<std::string>(),
                               LogSource::formatNamed(imported.at(1)), imported.at(3),
                               imported.at(4)};
        run.imported = {source, imported.at(2).get<std::string>()};
    }
}

/// SQLite does not notice a changed byte in a value. The hash need not be the same in every build:
/// a registry whose seals do not hold is only built again.
std::int64_t sealOfRow(double created, std::initializer_list<std::string_view> texts)
{
    std::size_t seal = std::hash<double>()(created);
    for (const std::string_view text : texts)
        seal = 31 * seal + std::hash<std::string_view>()(text);
    return static_cast<std::int64_t>(seal);
}

template <typename... Values>
void execute(SQLite::Database& database, const char* sql, const Values&... values)
{
    SQLite::Statement statement(database, sql);
    int index = 0;
    (statement.bind(++index, values), ...);
    statement.exec();
}

/// Whether the registry would show a run to users who may enter the workspace, but not that run.
bool isMorePrivateThanRegistry(const RunSummary& run)
{
    const auto modeOf = [](const Path& path) {
        struct stat status {};
        return stat(path.c_str(), &status) == 0 ? status.st_mode : 0;
    };
    const Path workspace = RunFolder(run.folder).workspace();
    const mode_t entering = modeOf(workspace) & (S_IXGRP | S_IXOTH);
    const mode_t reading = modeOf(workspace / registryFileName) >> 2; // onto the bits to enter
    return (entering & reading & ~modeOf(run.folder)) != 0;
}

void storeRun(SQLite::Database& database, const StampedRun& entry)
{
    const RunSummary& run = entry.run;
    execute(database, "DELETE FROM runs WHERE id = ?", run.id);
    if (run.state == RunState::Unreadable || isMorePrivateThanRegistry(run))
        return;
    const std::string state = stateName(run.state);
    const std::string error = run.error.english();
    const std::string summary = packedSummary(run);
    const std::string& facts = run.facts->text();
    execute(database, "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", run.id,
            static_cast<std::int64_t>(entry.stamp), run.labels.name, run.job, state, run.created,
            error, summary, facts,
            sealOfRow(run.created, {run.id, run.job, state, error, summary, facts}));
    for (const std::int64_t step : run.checkpoints)
        execute(database, "INSERT INTO checkpoints VALUES (?, ?, ?)", run.id, step,
                static_cast<std::int64_t>(
                    folderSize(Checkpoints(RunFolder(run.folder)).folderOf(step))));
}

/// Runs `action` on the database. Returns false if that was garbled, and has been removed.
template <typename Action>
bool withRegistry(const Path& workspace, Action action)
{
    const Path file = workspace / registryFileName;
    try {
        SQLite::Database database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                  registryWaitMilliseconds);
        database.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
        const int version = database.execAndGet("PRAGMA user_version").getInt();
        if (version == 0)
            database.exec(std::string("BEGIN IMMEDIATE;") + registrySchema +
                          "PRAGMA user_version = " + std::to_string(registryVersion) + "; COMMIT");
        else if (version != registryVersion)
            throw SQLite::Exception("another version of the registry", SQLITE_NOTADB);
        action(database);
        return true;
    } catch (const SQLite::Exception& error) {
        const int code = error.getErrorCode() & 0xFF;
        if (code != SQLITE_CORRUPT && code != SQLITE_NOTADB && code != SQLITE_ERROR &&
            code != SQLITE_CONSTRAINT)
            return true;
    } catch (const std::exception&) {
        // A row that SQLite read well, but that makes no sense.
    }
    std::error_code ignored;
    std::filesystem::remove(file.string() + "-journal", ignored);
    std::filesystem::remove(file, ignored);
    return false;
}

} // namespace

std::vector<StampedRun> loadRegistry(const Path& workspace)
{
    std::vector<StampedRun> runs;
    const bool whole = withRegistry(workspace, [&](SQLite::Database& database) {
        const Path folder = workspace / "runs";
        SQLite::Statement row(
            database,
            "SELECT id, stamp, job, state, created, error, summary, facts, seal FROM runs");
        simdjson::dom::parser parser;
        while (row.executeStep()) {
            const auto text = [&](int column) { return row.getColumn(column).getString(); };
            RunSummary run{text(0), folder / text(0), text(2), parseState(text(3)),
                           row.getColumn(4).getDouble()};
            const std::string summary = text(6);
            std::string facts = text(7);
            if (row.getColumn(8).getInt64() !=
                sealOfRow(run.created, {run.id, run.job, text(3), text(5), summary, facts}))
                throw SQLite::Exception("a row has changed", SQLITE_CORRUPT);
            unpackSummary(unpacked(parser.parse(summary)), run);
            run.facts = std::make_shared<const RunFacts>(std::move(facts));
            runs.push_back(
                {std::move(run), static_cast<std::uint64_t>(row.getColumn(1).getInt64())});
        }
    });
    if (!whole)
        runs.clear();
    return runs;
}

void storeInRegistry(const Path& workspace, const std::vector<const StampedRun*>& runs, bool all)
{
    const auto store = [&](SQLite::Database& database) {
        std::unordered_map<std::string, std::uint64_t> stored;
        for (SQLite::Statement row(database, "SELECT id, stamp FROM runs");
             all && row.executeStep();)
            stored[row.getColumn(0).getString()] = row.getColumn(1).getInt64();
        std::vector<const StampedRun*> changed;
        for (const StampedRun* entry : runs) {
            if (const auto known = stored.extract(entry->run.id);
                !known || known.mapped() != entry->stamp)
                changed.push_back(entry);
        }
        if (changed.empty() && stored.empty())
            return;
        database.exec("BEGIN IMMEDIATE"); // closing the database rolls it back
        for (const auto& [id, stamp] : stored)
            execute(database, "DELETE FROM runs WHERE id = ?", id);
        for (const StampedRun* entry : changed)
            storeRun(database, *entry);
        database.exec("COMMIT");
    };
    if (!withRegistry(workspace, store))
        withRegistry(workspace, store);
}

} // namespace lathe
