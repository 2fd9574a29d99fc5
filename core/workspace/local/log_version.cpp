#include "workspace/local/log_version.h"

#include "logs/event_format.h"
#include "logs/log_folders.h"
#include "runs/run_repair.h"
#include "runs/spare_copies.h"
#include "workspace/api/curve_questions.h"

namespace lathe {

std::vector<Path> LogVersion::logFiles()
{
    if (const FileStamp stamp = FileStamp::of(m_run.path()); stamp != m_folderStamp) {
        const auto imported = m_run.imported();
        m_source = imported ? imported->source : LogSource{m_run.path()};
        m_hasSubfolders = !imported && m_run.isShared();
        m_folderStamp = stamp;
    }
    if (!m_hasSubfolders)
        return m_source.files();
    std::vector<Path> files;
    for (const Path& folder : foldersWithEvents(m_source.folder))
        std::ranges::copy(eventFiles(folder), std::back_inserter(files));
    return files;
}

std::uint64_t LogVersion::now()
{
    WireWriter state;
    encode(state, std::tuple(pathExists(m_run.path()), whyUnreadable(m_run).empty()));
    try {
        for (const Path& file : logFiles()) {
            const FileStamp stamp = FileStamp::of(file);
            // In a CSV file, a last line without an end counts only once the file rests.
            const bool mayBeHalfWritten =
                m_source.format == LogSource::Format::LightningCsv && !isResting(stamp);
            encode(state, std::tuple(file, stamp, isForbidden(file), mayBeHalfWritten));
        }
    } catch (const Error& error) {
        encode(state, error.message());
    }
    return shortHashOf(state.finish()) | 1;
}

} // namespace lathe
