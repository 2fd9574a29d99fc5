#pragma once

#include "jobs/dropped_files.h"
#include "widgets/common/notices.h"

namespace lathe {

/// Asks what dropped files leave open: which job they are for, and where each one goes.
class DropQuestions : public QWidget {
    Q_OBJECT

public:
    DropQuestions();

    void askForJob(const std::vector<Path>& paths, const std::vector<std::string>& jobs);
    /// Asks about one file after another.
    void askForPlaces(const std::vector<Path>& files, const JobType& type);
    void dismiss();

    bool isAsking() const { return !isHidden(); }
    /// Those that wait for a job to be chosen.
    const std::vector<Path>& pathsWithoutAJob() const { return m_pathsWithoutAJob; }

signals:
    void jobChosen(const lathe::JobType* type);
    /// `key` is "" for a file that is left out.
    void placeChosen(const std::string& key, const lathe::Path& file);

private:
    Banner* m_banner = new Banner("dropQuestion");
    std::vector<Path> m_pathsWithoutAJob;
};

} // namespace lathe
