#include "base/packing.h"
#include "base/strings.h"
#include "fuzz/log_inputs.h"
#include "fuzz/targets.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <zlib.h>

namespace lathe::fuzz {
namespace {

void parseWandb(std::string_view bytes, const test::Scratch& scratch)
{
    // The second copy follows bytes that are no records.
    const std::string framed = asWandbFile(lengthPrefixedParts(bytes));
    scratch.write("wandb/run-a.wandb", framed + std::string(bytes) + framed);
    scratch.write("wandb/files/media/a.png", "image");
    readWholeLog({scratch / "wandb", LogSource::Format::Wandb});
}

void parseMlflowFolder(std::string_view bytes, const test::Scratch& scratch)
{
    std::vector<std::string> parts = splitAt(bytes, '|');
    parts.resize(4);
    const std::array names{"meta.yaml", "metrics/a/loss", "params/rate", "tags/team"};
    for (std::size_t i = 0; i < names.size(); ++i)
        scratch.write(Path("mlflow") / names.at(i), parts[i]);
    readWholeLog({scratch / "mlflow", LogSource::Format::Mlflow});
}

void parseMlflowDatabase(std::string_view bytes, const test::Scratch& scratch)
{
    std::filesystem::remove(scratch / "store/mlflow.db");
    scratch.write("store/mlflow.db", bytes);
    for (const LogSource& source : findLogs(scratch / "store", {}))
        readWholeLog(source);
}

std::string smallMlflowDatabase()
{
    const test::Scratch scratch;
    SQLite::Database((scratch / "a.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
        .exec(R"(
        PRAGMA page_size = 512;
        CREATE TABLE runs (run_uuid, start_time, experiment_id, artifact_uri, lifecycle_stage);
        CREATE TABLE experiments (experiment_id, lifecycle_stage);
        CREATE TABLE metrics (run_uuid, key, value, timestamp, step, is_nan);
        CREATE TABLE params (run_uuid, key, value);
        CREATE TABLE tags (run_uuid, key, value);
        INSERT INTO runs VALUES ('a', 1000, 0, '', 'active');
        INSERT INTO metrics VALUES ('a', 'loss', 0.5, 2000, 1, 0), ('a', 'loss', 0, 3000, 0, 1);
        INSERT INTO params VALUES ('a', 'rate', '0.1');
        INSERT INTO tags VALUES ('a', 'mlflow.runName', 'name'))");
    return readFile(scratch / "a.db");
}

std::string wandbItem(const std::vector<std::string>& key, const std::string& json)
{
    std::string item;
    for (const std::string& part : key)
        item += nestedField(2, part);
    return nestedField(1, item + nestedField(16, json));
}

std::string wandbRecord(int field, const std::string& content)
{
    const std::string record = nestedField(field, content);
    return static_cast<char>(record.size()) + record;
}

} // namespace

std::string asWandbFile(const std::vector<std::string>& records)
{
    constexpr std::size_t block = 32'768;
    constexpr std::size_t head = 7;
    std::string file(":W&B\xE1\xBE\0", head);
    for (std::string_view rest : records) {
        for (bool isFirst = true; isFirst || !rest.empty(); isFirst = false) {
            if (const std::size_t room = block - file.size() % block; room < head)
                file.append(room, '\0');
            const std::string_view part = rest.substr(0, block - file.size() % block - head);
            rest.remove_prefix(part.size());
            const std::string covered =
                static_cast<char>(isFirst ? (rest.empty() ? 1 : 2) : (rest.empty() ? 4 : 3)) +
                std::string(part);
            pack(file, static_cast<std::uint32_t>(crc32_z(
                           0, reinterpret_cast<const Bytef*>(covered.data()), covered.size())));
            pack(file, static_cast<std::uint16_t>(part.size()));
            file += covered;
        }
    }
    return file;
}

Target wandbTarget()
{
    return {
        "wandb",
        parseWandb,
        {wandbRecord(17, nestedField(4, wandbItem({"net"}, R"({"a": [1]})")) +
                             nestedField(8, "name") + nestedField(10, "tag") +
                             nestedField(17, "\10\1")) +
             wandbRecord(2, wandbItem({"_step"}, "3") + wandbItem({"_timestamp"}, "1.5") +
                                wandbItem({"a", "b"}, "NaN") + wandbItem({"text"}, R"("x")")) +
             wandbRecord(3, wandbItem({"best"}, "1")),
         wandbRecord(
             2, wandbItem({"i"}, R"({"_type": "image-file", "path": "media/a.png"})") +
                    wandbItem({"h"}, R"({"_type": "histogram", "bins": [0, 1], "values": [2]})"))}};
}

Target mlflowFolderTarget()
{
    return {"mlflow_files",
            parseMlflowFolder,
            {"start_time: 1000\nlifecycle_stage: active\n|2000 0.5 1\n3000 nan 0 data ab\n10 "
             "1\n|1e-05|a"}};
}

Target mlflowDatabaseTarget()
{
    return {"mlflow_database", parseMlflowDatabase, {smallMlflowDatabase()}};
}

} // namespace lathe::fuzz
