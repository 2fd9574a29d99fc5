#pragma once

#include "base/progress.h"
#include "data/tables/table_layout.h"

namespace lathe {

class ZipArchive;

/// One file of a table that is stored in a folder or a zip.
struct TablePart {
    std::string name;              ///< its path inside the folder or zip
    std::uint64_t storedBytes = 0; ///< its size on disk
};

/// A path such as "book.xlsx/Sales", split into the file on disk and the sheet or zip member inside
/// it.
struct TableLocation {
    Path stored;
    std::string inside;

    static TableLocation of(const Path& path);
};

inline constexpr std::size_t maxParts = 10'000;

/// Throws InputError when a folder or a zip has too many entries to look through.
void requireFewEntries(std::uint64_t count, const Path& container);

/// The files that may hold rows, in natural order. Hidden and empty files, markers such as
/// _SUCCESS, and documentation are left out.
std::vector<TablePart> partsOfFolder(const Path& folder);
std::vector<TablePart> partsOfZip(const ZipArchive& zip);

/// The parts that data.member names, or all of them if they clearly form one table. Otherwise
/// throws InputError with choices for data.member.
std::vector<TablePart> chooseParts(std::vector<TablePart> parts, const Path& container, bool isZip,
                                   const TableHints& hints);

/// The Hive partition columns and values in a part's path, such as "year=2031/part-0.csv".
std::vector<std::pair<std::string, std::string>> partitionOf(const std::string& name);

/// The name of a table's file, or of its first part, without a compression suffix.
Path contentName(const Path& path, const TableHints& hints = {});
/// Whether the name ends as a table's does, such as .csv or .xlsx, also before .gz or .zip.
bool isTableName(const Path& path);
/// Whether the path is a folder of tables or their parts, and not one of a model.
bool holdsTable(const Path& folder);

/// A table's content hash: hashFile() of a file, or a hash of a folder's part names and contents.
std::string hashTable(const Path& path, const Progress& progress = {});
/// The size on disk of a table's file, or of all parts in its folder.
std::uint64_t tableBytes(const Path& path);

} // namespace lathe
