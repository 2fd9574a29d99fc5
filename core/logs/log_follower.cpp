#include "logs/log_follower.h"

#include "logs/event_parser.h"
#include "logs/growing_file.h"
#include "logs/mlflow/mlflow_database.h"
#include "logs/mlflow/mlflow_folder.h"
#include "logs/rewritten_logs.h"
#include "logs/wandb/wandb_log.h"

namespace lathe {
namespace {

class EventLogReader : public LogReader {
public:
    explicit EventLogReader(LogFollower::Launches launches) : m_launches(std::move(launches)) {}

    void update(const StampedFiles& files, MetricHistory& history,
                const Progress& progress) override
    {
        if (!hasOnlyGrown(files)) {
            m_files.clear();
            m_parser = {};
            history = {};
        }
        if (m_launches)
            history.launches = m_launches();
        const auto parse = [&](std::string_view bytes, const LogPlace& start) {
            return m_parser.parse(bytes, history, start);
        };
        for (std::size_t i = 0; i < files.size(); ++i) {
            if (i == m_files.size())
                m_files.emplace_back(files[i].path);
            m_files[i].readOn(files[i].stamp, parse, progress);
        }
    }

private:
    bool hasOnlyGrown(const StampedFiles& now) const
    {
        for (std::size_t i = 0; i < m_files.size(); ++i) {
            if (i == now.size() || now[i].path != m_files[i].path())
                return false;
            // A later file's restart may drop what an earlier file gains, so all are read again.
            if (i + 1 < m_files.size() ? now[i].stamp != m_files[i].stamp()
                                       : !m_files[i].hasOnlyGrown(now[i].stamp))
                return false;
        }
        return true;
    }

    LogFollower::Launches m_launches;
    std::vector<GrowingFile> m_files;
    EventParser m_parser;
};

class RewrittenLogReader : public LogReader {
public:
    explicit RewrittenLogReader(LogSource source) : m_source(std::move(source)) {}

    void update(const StampedFiles& files, MetricHistory& history, const Progress&) override
    {
        history = files.empty() ? MetricHistory()
                  : m_source.format == LogSource::Format::TrainerState
                      ? readTrainerState(m_source)
                      : readLightningCsv(files.front().path, !files.front().mayBeHalfWritten);
    }

private:
    LogSource m_source;
};

std::unique_ptr<LogReader> readerOf(const LogSource& source, LogFollower::Launches launches)
{
    switch (source.format) {
    case LogSource::Format::Events:
        return std::make_unique<EventLogReader>(std::move(launches));
    case LogSource::Format::Wandb:
        return makeWandbReader();
    case LogSource::Format::Mlflow: {
        const std::vector<double> starts = launches ? launches() : std::vector<double>();
        const double since = starts.empty() ? 0 : starts.back();
        return source.isInDatabase() ? makeMlflowDatabaseReader(source, since)
                                     : makeMlflowFolderReader(source.folder, since);
    }
    default:
        return std::make_unique<RewrittenLogReader>(source);
    }
}

} // namespace

LogFollower::LogFollower(LogSource source, Launches launches)
    : m_source(std::move(source)), m_reader(readerOf(m_source, std::move(launches)))
{
}

bool LogFollower::update(const Progress& progress)
{
    StampedFiles now = m_source.stamps();
    if (now == m_read)
        return false;
    m_reader->update(now, m_history, progress);
    m_history.sortByStep();
    m_read = std::move(now);
    return true;
}

} // namespace lathe
