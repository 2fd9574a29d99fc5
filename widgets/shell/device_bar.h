#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/workspace_list.h"

#include <QProgressBar>

namespace lathe {

/// Each device's load, and who else holds the GPUs' memory, for the status bar.
class DeviceBar : public QWidget {
    Q_OBJECT

public:
    explicit DeviceBar(OpenWorkspace* workspace);

private:
    void showLoads(const std::vector<DeviceLoad>& devices);
    void makeMeters(std::size_t count);
    void showOtherUsers(const std::vector<DeviceLoad>& devices);
    static QString detailsOf(const DeviceLoad& device);
    static QString nameOf(const MemoryHolder& holder);

    QBoxLayout* m_row = makeRow({});
    std::vector<std::pair<QLabel*, QProgressBar*>> m_meters;
    QLabel* m_others = makeLabel({}, "muted");
    QTimer m_timer;
    Background m_sampling;
};

} // namespace lathe
