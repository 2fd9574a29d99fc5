#include "workspace/local/log_version.h"

#include "logs/log_folders.h"
#include "runs/run_repair.h"
#include "runs/spare_copies.h"
#include "workspace/api/curve_questions.h"

namespace lathe {

std::vector<LogSource> LogVersion::sources()
{
    if (const FileStamp stamp = FileStamp::of(m_run.path()); stamp != m_folderStamp) {
        const auto imported = m_run.imported();
        m_source = imported ? imported->source : LogSource{m_run.path()};
        m_hasSubfolders = !imported && m_run.isShared();
        m_folderStamp = stamp;
    }
    if (!m_hasSubfolders)
        return {m_source};
    std::vector<LogSource> all;
    for (const Path& folder : foldersWithEvents(m_source.folder))
        all.push_back({folder});
    for (const FoundLog& found : FoundLogs(m_source.folder).list())
        all.push_back(found.source);
    return all;
}

std::uint64_t LogVersion::now()
{
    WireWriter state;
    encode(state, std::tuple(pathExists(m_run.path()), whyUnreadable(m_run).empty()));
    try {
        for (const LogSource& source : sources()) {
            for (const StampedFile& file : source.stamps())
                encode(state, std::tuple(file, isForbidden(file.path)));
        }
    } catch (const Error& error) {
        encode(state, error.message());
    }
    return shortHashOf(state.finish()) | 1;
}

} // namespace lathe
