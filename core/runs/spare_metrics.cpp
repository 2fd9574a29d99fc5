#include "runs/spare_metrics.h"

#include "base/strings.h"
#include "logs/event_format.h"
#include "runs/spare_copies.h"

namespace lathe {
namespace {

// TensorBoard reads any file with "tfevents" in its name, in any folder.
constexpr const char* spareMetricsPrefix = "metrics.";

/// The records at the start of an event file whose checksums hold.
std::string wholeRecordsOf(const Path& file)
{
    std::string bytes = std::filesystem::exists(file) ? readFile(file) : "";
    std::string_view rest = bytes;
    while (rest.size() >= recordHeadBytes + recordTailBytes) {
        const auto length = numberAt<std::uint64_t>(rest);
        if (maskedCrc(rest.substr(0, 8)) != numberAt<std::uint32_t>(rest, 8) ||
            length > rest.size() - recordHeadBytes - recordTailBytes ||
            maskedCrc(rest.substr(recordHeadBytes, length)) !=
                numberAt<std::uint32_t>(rest, recordHeadBytes + length))
            break;
        rest.remove_prefix(recordHeadBytes + length + recordTailBytes);
    }
    bytes.resize(bytes.size() - rest.size());
    return bytes;
}

} // namespace

void extendSpareMetrics(const RunFolder& run)
{
    createSpareFolderIn(run.path());
    for (const Path& file : eventFiles(run.path())) {
        const std::string name = file.filename();
        if (!name.starts_with(eventFilePrefix))
            continue;
        File spare = File::openToAppend(spareFolderIn(run.path()) /
                                        replaced(name, eventFilePrefix, spareMetricsPrefix));
        spare.write(File::openToRead(file).readFrom(spare.size()));
    }
}

std::vector<Path> restoreMetrics(const RunFolder& run)
{
    std::vector<Path> restored;
    std::error_code missing;
    for (const auto& entry :
         std::filesystem::directory_iterator(spareFolderIn(run.path()), missing)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with(spareMetricsPrefix))
            continue;
        const Path file = run.path() / (eventFilePrefix + name.substr(name.find('.') + 1));
        const std::string spare = wholeRecordsOf(entry.path());
        const std::string own = wholeRecordsOf(file);
        if (spare.size() > own.size()) {
            replaceFile(file, spare);
            restored.push_back(file);
        }
        // The next save copies again what this cuts from a damaged copy.
        if (spare.size() < entry.file_size())
            std::filesystem::resize_file(entry.path(), spare.size());
    }
    return restored;
}

} // namespace lathe
