#pragma once

#include "jobs/dropped_files.h"
#include "widgets/common/notices.h"

namespace lathe {

/// Asks about ambiguous dropped files: which job they are for, and which option each one fills.
class DropQuestions : public QWidget {
    Q_OBJECT

public:
    DropQuestions();

    void askForJob(const std::vector<Path>& paths, const std::vector<std::string>& jobs);
    /// Asks which of the job's options each file fills, one file at a time.
    void askForPlaces(const std::vector<Path>& files, const JobType& type);
    void dismiss();

    bool isAsking() const { return !isHidden(); }
    /// The dropped paths that are waiting for the user to choose a job.
    const std::vector<Path>& pathsWithoutAJob() const { return m_pathsWithoutAJob; }

signals:
    void jobChosen(const lathe::JobType* type);
    /// The user assigned `file` to the option `key`. `key` is "" for a skipped file.
    void placeChosen(const std::string& key, const lathe::Path& file);

private:
    Banner* m_banner = new Banner("dropQuestion");
    std::vector<Path> m_pathsWithoutAJob;
};

} // namespace lathe
