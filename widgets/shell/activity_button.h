#pragma once

#include "widgets/common/run_feed.h"
#include <QPushButton>
#include <QSystemTrayIcon>
#include <set>

namespace lathe {

/// A status bar button that counts running and queued runs, and sends a desktop notification when
/// one finishes or fails.
class ActivityButton : public QPushButton {
    Q_OBJECT

public:
    explicit ActivityButton(RunFeed* feed);

signals:
    void runEnded(const QString& message);

private:
    void takeRuns(const std::vector<RunSummary>& runs);
    void announce(const RunSummary& run);

    double m_since; ///< runs created after this are announced even if never seen active
    std::set<std::string> m_active;
    QSystemTrayIcon* m_tray = nullptr; ///< created for the first notification
};

} // namespace lathe
