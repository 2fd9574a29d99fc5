#include "widgets/run_list_model.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "widgets/controls.h"

namespace lathe {
namespace {

double shareDone(const RunSummary& run)
{
    if (run.state == RunState::Finished)
        return 1;
    return static_cast<double>(run.progress.step) /
           static_cast<double>(std::max<std::int64_t>(1, run.progress.totalSteps));
}

} // namespace

void RunListModel::setRuns(const std::vector<RunSummary>& runs)
{
    std::map<std::string, const RunSummary*> incoming;
    for (const RunSummary& run : runs)
        incoming[run.id] = &run;
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (const auto kept = incoming.extract(m_runs[row].id)) {
            m_runs[row] = *kept.mapped();
            continue;
        }
        beginRemoveRows({}, row, row);
        m_runs.erase(m_runs.begin() + row);
        endRemoveRows();
    }
    if (!m_runs.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    if (incoming.empty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(incoming.size()) - 1);
    for (const auto& [id, run] : incoming)
        m_runs.push_back(*run);
    endInsertRows();
}

QString RunListModel::stateText(RunState state)
{
    return QStringList{tr("queued"),   tr("running"), tr("stopping"), tr("stopped"),
                       tr("finished"), tr("failed"),  tr("crashed")}
        .at(static_cast<int>(state));
}

int RunListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_runs.size());
}

int RunListModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString RunListModel::ageText(double created)
{
    const auto minutes = static_cast<std::int64_t>((wallTime() - created) / 60);
    return created == 0     ? QString()
           : minutes < 1    ? tr("now")
           : minutes < 60   ? tr("%1 min").arg(minutes)
           : minutes < 2880 ? tr("%1 h").arg(minutes / 60)
                            : tr("%1 d").arg(minutes / 1440);
}

QString RunListModel::textOf(const RunSummary& run, int column)
{
    const RunProgress& progress = run.progress;
    switch (column) {
    case State:
        return stateText(run.state);
    case Name:
        return fromStd(run.labels.name);
    case Kind:
        return fromStd(run.job);
    case Advance:
        if (isActive(run.state) && progress.secondsLeft > 0)
            return tr("%1 left").arg(fromStd(formatDuration(progress.secondsLeft)));
        return QString("%1 / %2").arg(progress.step).arg(progress.totalSteps);
    case Best:
        return progress.bestMetric.empty() ? "" : QString::number(progress.bestValue, 'f', 3);
    default:
        return ageText(run.created);
    }
}

QVariant RunListModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const RunSummary& run = m_runs[index.row()];
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole:
        return textOf(run, column);
    case Qt::ToolTipRole:
        return plainTooltip(column == Best  ? fromStd(run.progress.bestMetric)
                            : column == Age ? fromStd(formatTime(run.created))
                                            : textOf(run, column));
    case SortRole:
        return column == Advance ? QVariant(shareDone(run))
               : column == Best
                   ? QVariant(run.progress.bestMetric.empty() ? -1 : run.progress.bestValue)
               : column == Age ? QVariant(-run.created)
                               : QVariant(textOf(run, column).toCaseFolded());
    case IdRole:
        return fromStd(run.id);
    case ShareDoneRole:
        return shareDone(run);
    case StateRole:
        return static_cast<int>(run.state);
    default:
        return {};
    }
}

QVariant RunListModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("State"), tr("Name"), tr("Job"), tr("Progress"), tr("Best"), tr("Age")}
        .value(section);
}

} // namespace lathe
