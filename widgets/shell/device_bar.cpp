#include "widgets/shell/device_bar.h"

#include "base/numbers.h"

namespace lathe {
namespace {

/// With more, a GPU's meter has only its number, so that eight fit on a small screen.
constexpr std::size_t mostDevicesInFull = 3;
constexpr std::size_t mostDevices = 17;

QString bytesAfterName(std::uint64_t bytes)
{
    return bytes == 0 ? QString() : " (" + fromStd(formatBytes(bytes)) + ")";
}

} // namespace

DeviceBar::DeviceBar(OpenWorkspace* workspace)
{
    setLayout(makeRow({m_row, m_others}, 12));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    layout()->setContentsMargins(8, 0, 12, 0);
    m_others->setObjectName("otherGpuUsers");
    m_others->hide();
    const auto sample = [this, machine = workspace->workspace()] {
        if (!m_sampling.isBusy())
            m_sampling.run([machine](const Progress&) { return machine->devices(); },
                           [this](const std::vector<DeviceLoad>& devices) { showLoads(devices); });
    };
    connect(&m_timer, &QTimer::timeout, this, sample);
    // Old loads would pass for current ones.
    connect(workspace, &OpenWorkspace::statusChanged, this, [this, workspace] {
        setVisible(workspace->status().state == LinkStatus::State::Connected);
    });
    m_timer.start(workspace->address().isRemote() ? 3000 : 1500);
    sample();
}

void DeviceBar::makeMeters(std::size_t count)
{
    for (const auto& [label, bar] : std::exchange(m_meters, {})) {
        delete label;
        delete bar;
    }
    m_row->setSpacing(count > mostDevicesInFull ? 4 : 8);
    while (m_meters.size() < count) {
        const auto [label, bar] = m_meters.emplace_back(makeLabel({}, "muted"), new QProgressBar);
        label->setObjectName(QString("device%1").arg(m_meters.size() - 1));
        bar->setTextVisible(false);
        bar->setFixedWidth(std::min(56, 200 / static_cast<int>(count)));
        m_row->addWidget(label);
        m_row->addWidget(bar);
    }
}

void DeviceBar::showLoads(const std::vector<DeviceLoad>& devices)
{
    if (const std::size_t count = std::min(devices.size(), mostDevices); count != m_meters.size())
        makeMeters(count);
    int gpus = 0;
    for (std::size_t i = 0; i < m_meters.size(); ++i) {
        const DeviceLoad& device = devices[i];
        const auto [label, bar] = m_meters[i];
        const int percent = device.load > 0 ? qRound(std::min(device.load, 1.0) * 100) : 0;
        const QString load =
            device.isGpu ? tr("GPU %1: %2%").arg(gpus++).arg(percent) : tr("CPU %1%").arg(percent);
        const QString brief = gpus == 1 ? " GPU 0" : " " + QString::number(gpus - 1);
        label->setText(device.isGpu && m_meters.size() > mostDevicesInFull ? brief : load);
        const QString details = load + "\n" + detailsOf(device);
        label->setToolTip(plainTooltip(details));
        bar->setToolTip(label->toolTip());
        bar->setAccessibleName(details);
        bar->setValue(percent);
    }
    showOtherUsers(devices);
}

QString DeviceBar::nameOf(const MemoryHolder& holder)
{
    return holder.isThisUser     ? tr("you")
           : holder.user.empty() ? tr("unknown user")
                                 : fromStd(holder.user).simplified();
}

QString DeviceBar::detailsOf(const DeviceLoad& device)
{
    QString details = fromStd(device.name);
    if (device.memoryBytes > 0)
        details += tr(", %1 of %2 in use")
                       .arg(fromStd(formatBytes(device.usedBytes)),
                            fromStd(formatBytes(device.memoryBytes)));
    for (const MemoryHolder& holder : device.holders)
        details += "\n" + nameOf(holder) + bytesAfterName(holder.bytes);
    return details;
}

void DeviceBar::showOtherUsers(const std::vector<DeviceLoad>& devices)
{
    std::map<QString, std::uint64_t> held;
    for (const DeviceLoad& device : devices) {
        for (const MemoryHolder& holder : device.holders) {
            if (!holder.isThisUser)
                held[nameOf(holder)] += holder.bytes;
        }
    }
    std::vector<std::pair<QString, std::uint64_t>> users(held.begin(), held.end());
    std::ranges::stable_sort(users, std::greater<>(), [](const auto& user) { return user.second; });
    QStringList names;
    QStringList parts;
    for (const auto& [name, bytes] : users) {
        names << name;
        parts << name + bytesAfterName(bytes);
    }
    const QString text = tr("Shared with %1").arg((users.size() == 1 ? parts : names).join(", "));
    m_others->setText(fontMetrics().elidedText(text, Qt::ElideRight, 260));
    m_others->setToolTip(plainTooltip(tr("GPU memory that others hold") + "\n" + parts.join('\n')));
    m_others->setVisible(!parts.isEmpty());
}

} // namespace lathe
