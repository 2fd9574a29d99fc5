#include "workspace/ssh/server_bundle.h"

#include "base/hash.h"
#include "base/hash_memo.h"
#include "base/strings.h"
#include "scheduler/libtorch_copy.h"
#include "system/parallel.h"
#include "system/process.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <regex>
#include <unistd.h>
#include <zlib.h>

namespace lathe {
namespace {

constexpr std::size_t mostRememberedHashes = 200;
constexpr std::size_t packedVersionsKept = 3;
constexpr std::size_t tarBlock = 512;

/// Matches the libraries that a server must have itself. The archive package reads the same file.
constexpr std::string_view systemLibraryPattern =
#include "system_libraries.txt.inc"
    ;

Path bundleCache()
{
    return userCacheFolder() / "server";
}

std::map<std::string, Path> bundledFiles(const Path& programs)
{
    auto files = linkedLibraries({programs / "lathe", programs / "lathe-arrow.so"});
    for (const char* name :
         {"lathe", "lathe-worker", "lathe-arrow.so", "lathe-nccl.so", "lathe-capture.so",
          "lathe-redirect.so", "libtorch.txt", "fetch_libtorch.py"}) {
        for (const Path& folder : {programs, programs / "checkout"}) {
            if (pathExists(folder / name))
                files.emplace(name, folder / name);
        }
    }
    return files;
}

std::string tarHeader(const std::string& name, std::uint64_t size)
{
    std::string header(tarBlock, '\0');
    const auto putOctal = [&](std::size_t at, std::size_t digits, std::uint64_t value) {
        for (; digits > 0; value /= 8)
            header[at + --digits] = static_cast<char>('0' + value % 8);
    };
    name.copy(header.data(), 99);
    putOctal(100, 7, 0755);
    putOctal(108, 7, 0); // owner
    putOctal(116, 7, 0); // group
    putOctal(124, 11, size);
    putOctal(136, 11, 0);                // time
    header.replace(148, 9, "        0"); // the checksum counts as spaces; 0 is a plain file
    std::uint64_t checksum = 0;
    for (const char byte : header)
        checksum += static_cast<unsigned char>(byte);
    putOctal(148, 7, checksum);
    return header;
}

/// One member of a gzip file. Members that follow one another unpack as one stream.
std::string gzipMember(std::string bytes)
{
    constexpr int level = 2;
    constexpr int gzipWindow = MAX_WBITS + 16;
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, gzipWindow, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

void writePacked(const ServerBundle::Member& member, const Path& target, const Progress& progress)
{
    const File source = File::openToRead(member.source);
    PendingFile packed(target);
    packed.write(gzipMember(tarHeader(member.name, source.size())));
    Hasher hasher;
    std::string block(1 << 20, '\0');
    std::uint64_t offset = 0;
    while (const std::size_t got = source.readAt(offset, block.data(), block.size())) {
        progress.throwIfStopped();
        hasher.add({block.data(), got});
        packed.write(gzipMember(block.substr(0, got)));
        offset += got;
    }
    packed.write(gzipMember(std::string((tarBlock - offset % tarBlock) % tarBlock, '\0')));
    if (hasher.finish() != member.hash)
        throw Error(
            msg("%1 changed while it was sent to the server. Connect again.", member.source));
    packed.commit();
}

void removeOldestPacked(const Path& folder)
{
    std::vector<std::pair<std::int64_t, Path>> newestFirst;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
        newestFirst.emplace_back(FileStamp::of(entry.path()).modified, entry.path());
    std::ranges::sort(newestFirst, std::greater());
    for (std::size_t index = packedVersionsKept; index < newestFirst.size(); ++index)
        std::filesystem::remove(newestFirst[index].second, ignored);
}

File openPacked(const ServerBundle::Member& member, const Progress& progress)
{
    const Path packed = bundleCache() / member.name / (member.hash + ".gz");
    if (!pathExists(packed)) {
        createFolders(packed.parent_path());
        writePacked(member, packed, progress);
    }
    File file = File::openToRead(packed);
    removeOldestPacked(packed.parent_path());
    return file;
}

std::vector<File> packMembers(const std::vector<ServerBundle::Member>& members,
                              const Progress& progress)
{
    std::vector<File> parts;
    runInOrder(4, members.size(), [&](std::size_t index) -> Conclusion {
        auto part = std::make_shared<File>(openPacked(members[index], progress));
        return [&parts, part] { parts.push_back(std::move(*part)); };
    });
    const Path end = bundleCache() / "end-of-archive.gz";
    if (!pathExists(end))
        replaceFile(end, gzipMember(std::string(2 * tarBlock, '\0')));
    parts.push_back(File::openToRead(end));
    return parts;
}

} // namespace

std::map<std::string, Path> linkedLibraries(const std::vector<std::string>& binaries)
{
    static const std::regex systemLibrary{std::string(trimmed(systemLibraryPattern))};
    static const std::regex entry(R"(\t([\w.+-]+) => (?:(/.*) \(0x\w+\)|not found))");
    std::vector<std::string> command{"/usr/bin/env", "ldd"};
    command.insert(command.end(), binaries.begin(), binaries.end());
    auto [ours, theirs] = makeChannel();
    ChildProcess ldd(command, {{STDOUT_FILENO, theirs.number()}}, {{"PATH", "/usr/bin:/bin"}});
    theirs = {};
    std::map<std::string, Path> libraries;
    for (LineChannel listing(std::move(ours)); !listing.isClosed();) {
        const std::string line = listing.receive(100).value_or("");
        std::smatch found;
        if (!std::regex_match(line, found, entry) || std::regex_match(found.str(1), systemLibrary))
            continue;
        if (!found[2].matched)
            throw InputError(msg("Lathe cannot be sent to the server, because this machine lacks "
                                 "its library %1. Install or build Lathe again.",
                                 found.str(1)));
        libraries.emplace(found.str(1), found.str(2));
    }
    if (ldd.wait().status != 0)
        throw InputError(msg("Lathe cannot be sent to the server, because ldd cannot list the "
                             "libraries of %1. Install or build Lathe again.",
                             binaries.front()));
    return libraries;
}

ServerBundle::ServerBundle(const Path& programs, const Progress& progress)
{
    createFolders(bundleCache());
    const Path memoFile = bundleCache() / "hashes.json";
    const Json known = readJsonIfWhole(memoFile);
    const HashMemo memo(known.size() < mostRememberedHashes ? known : Json());
    for (const auto& [name, source] : bundledFiles(programs))
        m_members.push_back({name, source, hashFile(source, progress)});
    if (memo.known() != known)
        writeJsonFile(memoFile, memo.known(), Sync::No);
}

std::string ServerBundle::manifest() const
{
    std::vector<std::string> lines;
    lines.reserve(m_members.size());
    for (const Member& member : m_members)
        lines.push_back(member.hash + "  " + member.name);
    return joined(lines, "\n");
}

std::string ServerBundle::id() const
{
    return hashOf(manifest()).substr(0, 12);
}

void ServerBundle::clearCache()
{
    std::error_code ignored;
    std::filesystem::remove_all(bundleCache(), ignored);
}

std::vector<File> ServerBundle::pack(const std::vector<std::string>& names,
                                     const Progress& progress) const
{
    std::vector<Member> wanted;
    std::ranges::copy_if(m_members, std::back_inserter(wanted), [&](const Member& member) {
        return std::ranges::find(names, member.name) != names.end();
    });
    std::atomic<bool> isAbandoned = false;
    auto packing = std::async(std::launch::async, [&] {
        return packMembers(wanted, {{}, [&] { return isAbandoned.load(); }});
    });
    try {
        while (packing.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
            progress.report({msg("Packing Lathe for the server")});
    } catch (...) {
        isAbandoned = true;
        throw;
    }
    return packing.get();
}

} // namespace lathe
