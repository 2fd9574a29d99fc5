#include "data/tables/table_parts.h"

#include "base/hash.h"
#include "base/strings.h"
#include "data/tables/workbooks/workbook.h"
#include "data/tables/zip_archive.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace lathe {
namespace {

constexpr std::uint64_t maxEntries = 100'000; // Spark writes a checksum file beside each part

bool isFolder(const Path& path)
{
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

Path withoutCompression(const Path& name)
{
    static const std::set<std::string> suffixes{".gz",  ".gzip", ".bz2", ".xz",
                                                ".zst", ".zstd", ".lz4", ".zip"};
    return suffixes.contains(lowered(name.extension().string())) ? name.stem() : name.filename();
}

/// Whether a path is a side file of a file manager, an office program, Spark or Dask.
bool isSideFile(const Path& name)
{
    static const std::set<std::string> sideFiles{"__macosx",   "thumbs.db", "desktop.ini",
                                                 "_temporary", "_metadata", "_common_metadata"};
    return std::ranges::any_of(name, [](const Path& step) {
        const std::string text = lowered(step.string());
        return (text.starts_with('.') && text != ".") || text.starts_with("~$") ||
               text.starts_with("_success") || text.starts_with("_started") ||
               text.starts_with("_committed") || text.starts_with("_spark_") ||
               text.ends_with(".crc") || sideFiles.contains(text);
    });
}

bool isDocumentation(const TablePart& part)
{
    const Path name = lowered(Path(part.name).filename().string());
    const Path stem = name.stem();
    return stem == "readme" || stem == "license" || stem == "licence" ||
           name.extension() == ".md" || name.extension() == ".pdf";
}

/// A sort key with each number zero-padded, so that part-2 sorts before part-10.
std::string naturalKey(std::string_view name)
{
    constexpr std::size_t digits = 20;
    std::string key;
    while (!name.empty()) {
        const std::size_t run = std::min(name.find_first_not_of("0123456789"), name.size());
        key.append(run == 0 || run > digits ? 0 : digits - run, '0');
        key += name.substr(0, std::max<std::size_t>(run, 1));
        name.remove_prefix(std::max<std::size_t>(run, 1));
    }
    return key;
}

std::vector<TablePart> inOrder(std::vector<TablePart> parts)
{
    if (!std::ranges::all_of(parts, isDocumentation))
        std::erase_if(parts, isDocumentation);
    std::vector<std::pair<std::string, std::size_t>> keys(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
        keys[i] = {naturalKey(parts[i].name).append(1, '\0').append(parts[i].name), i};
    std::ranges::sort(keys);
    std::vector<TablePart> sorted(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
        sorted[i] = std::move(parts[keys[i].second]);
    return sorted;
}

std::string percentDecoded(std::string_view text)
{
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = text.data() + i + 1;
        const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        plain += escaped ? static_cast<char>(byte) : text[i];
        i += escaped ? 2 : 0;
    }
    return validUtf8Length(plain) == plain.size() ? plain : std::string(text);
}

} // namespace

TableLocation TableLocation::of(const Path& path)
{
    Path stored = path;
    while (!pathExists(stored) && stored.has_relative_path())
        stored = stored.parent_path();
    if (stored == path || !pathExists(stored) || isFolder(stored) ||
        !ZipArchive::starts(FileStream(stored).read(4)))
        return {path};
    return {stored, path.lexically_relative(stored)};
}

void requireFewEntries(std::uint64_t count, const Path& container)
{
    if (count > maxEntries)
        throw InputError(msg(
            "%1 holds more than %2 files, which is the most that Lathe looks through for a table.",
            container, maxEntries));
}

std::vector<TablePart> partsOfFolder(const Path& folder)
{
    if (pathExists(folder / "_delta_log"))
        throw InputError(msg("%1 is a Delta table, which keeps deleted rows in its files. Save its "
                             "current version as Parquet.",
                             folder));
    std::vector<TablePart> parts;
    std::uint64_t entries = 0;
    try {
        for (auto each = std::filesystem::recursive_directory_iterator(
                 folder, std::filesystem::directory_options::follow_directory_symlink);
             each != std::filesystem::end(each); ++each) {
            requireFewEntries(++entries, folder);
            if (isSideFile(each->path().filename()))
                each.disable_recursion_pending();
            else if (const auto bytes = each->is_directory() ? 0 : each->file_size(); bytes > 0)
                parts.push_back({each->path().lexically_relative(folder), bytes});
        }
    } catch (const std::filesystem::filesystem_error& error) {
        throw InputError(msg("Cannot read %1: %2.", error.path1().empty() ? folder : error.path1(),
                             error.code().message()));
    }
    return inOrder(std::move(parts));
}

std::vector<TablePart> partsOfZip(const ZipArchive& zip)
{
    std::vector<TablePart> parts;
    for (const ZipArchive::Entry& entry : zip.entries()) {
        if (entry.bytes > 0 && !isSideFile(entry.name))
            parts.push_back({entry.name, entry.packedBytes});
    }
    return inOrder(std::move(parts));
}

std::vector<std::pair<std::string, std::string>> partitionOf(const std::string& name)
{
    std::vector<std::pair<std::string, std::string>> columns;
    for (const Path& step : Path(name).parent_path()) {
        const std::string_view text = step.native();
        if (const std::size_t equals = text.find('='); equals != text.npos && equals > 0) {
            const std::string_view value = text.substr(equals + 1);
            columns.emplace_back(percentDecoded(text.substr(0, equals)),
                                 value == "__HIVE_DEFAULT_PARTITION__" ? ""
                                                                       : percentDecoded(value));
        }
    }
    return columns;
}

Path contentName(const Path& path, const TableHints& hints)
{
    const TableLocation location = TableLocation::of(path);
    TableHints likeliest = hints;
    likeliest.asks = false;
    likeliest.member = location.inside.empty() ? hints.member : location.inside;
    try {
        if (isFolder(path))
            return withoutCompression(
                chooseParts(partsOfFolder(path), path, false, likeliest)[0].name);
        if (FileStream file(location.stored); ZipArchive::starts(file.read(4))) {
            const ZipArchive zip(file, true, tableBytes(path));
            if (!isWorkbook(zip))
                return withoutCompression(
                    chooseParts(partsOfZip(zip), zip.path(), true, likeliest)[0].name);
        }
    } catch (const InputError&) {
        return path.filename(); // TableReader reports the error later
    }
    return withoutCompression(location.stored);
}

bool isTableName(const Path& path)
{
    static const std::set<std::string> suffixes{".csv",    ".tsv",  ".tab",     ".jsonl",
                                                ".ndjson", ".json", ".parquet", ".pq",
                                                ".xlsx",   ".xlsm", ".ods"};
    return suffixes.contains(lowered(withoutCompression(path).extension().string()));
}

bool holdsTable(const Path& folder)
{
    if (!isFolder(folder))
        return false;
    std::vector<TablePart> parts;
    try {
        parts = partsOfFolder(folder);
    } catch (const InputError&) {
        return true; // so that reading it as a table reports the cause
    }
    const auto isOfModel = [](const TablePart& part) {
        const Path name = Path(part.name).filename();
        return name == "config.json" || name.string().starts_with("tokenizer") ||
               name.string().find(".safetensors") != std::string::npos ||
               name.string().ends_with("_meta.yaml") || name == "vocab.json";
    };
    const auto holdsRows = [](const TablePart& part) {
        const Path name = withoutCompression(part.name);
        return isTableName(name) || name.string().starts_with("part") ||
               name.extension() == ".part";
    };
    return std::ranges::any_of(parts, holdsRows) && std::ranges::none_of(parts, isOfModel);
}

std::string hashTable(const Path& path, const Progress& progress)
{
    const TableLocation location = TableLocation::of(path);
    if (!location.inside.empty())
        return Hasher().addField(location.inside).add(hashFile(location.stored, progress)).finish();
    if (!isFolder(path))
        return hashFile(path, progress);
    Hasher hasher;
    for (const TablePart& part : partsOfFolder(path))
        hasher.addField(part.name).add(hashFile(path / part.name, progress));
    return hasher.finish();
}

std::uint64_t tableBytes(const Path& path)
{
    if (!isFolder(path))
        return File::openToRead(TableLocation::of(path).stored).size();
    std::uint64_t bytes = 0;
    for (const TablePart& part : partsOfFolder(path))
        bytes += part.storedBytes;
    return bytes;
}

} // namespace lathe
