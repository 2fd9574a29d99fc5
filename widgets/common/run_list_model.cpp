#include "widgets/common/run_list_model.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "compare/run_fields.h"
#include "widgets/common/controls.h"

#include <cmath>

namespace lathe {
namespace {

double fractionDone(const RunSummary& run)
{
    if (run.state == RunState::Finished)
        return 1;
    if (run.progress.totalSteps <= 0) // as for a script
        return 0;
    return static_cast<double>(run.progress.step) / static_cast<double>(run.progress.totalSteps);
}

} // namespace

void RunListModel::apply(std::vector<RunSummary> changed, const std::vector<std::string>& removed)
{
    remove(removed);
    for (const RunSummary& run : changed) {
        const RunSummary* known = find(run.id);
        if (known != nullptr && known->labels.name == run.labels.name)
            continue;
        countName(run.labels.name, 1);
        if (known != nullptr)
            countName(known->labels.name, -1);
    }
    if (std::exchange(m_haveTwinsChanged, false) && !m_runs.empty())
        emit dataChanged(index(0, Name), index(rowCount() - 1, Name), {Qt::DisplayRole});
    const auto added =
        std::stable_partition(changed.begin(), changed.end(),
                              [&](const RunSummary& run) { return m_rows.contains(run.id); });
    for (auto run = changed.begin(); run != added; ++run) {
        const int row = m_rows[run->id];
        m_runs[row] = std::move(*run);
        emit dataChanged(index(row, 0), index(row, columnCount() - 1));
    }
    if (added == changed.end())
        return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(changed.end() - added) - 1);
    for (auto run = added; run != changed.end(); ++run) {
        m_rows[run->id] = rowCount();
        m_runs.push_back(std::move(*run));
    }
    endInsertRows();
}

void RunListModel::remove(const std::vector<std::string>& ids)
{
    std::vector<int> rows;
    for (const std::string& id : ids) {
        if (const auto known = m_rows.extract(id))
            rows.push_back(known.mapped());
    }
    std::ranges::sort(rows, std::greater<>());
    for (const int row : rows) {
        beginRemoveRows({}, row, row);
        countName(m_runs[row].labels.name, -1);
        m_runs.erase(m_runs.begin() + row);
        endRemoveRows();
    }
    for (int row = rows.empty() ? rowCount() : rows.back(); row < rowCount(); ++row)
        m_rows[m_runs[row].id] = row;
}

void RunListModel::countName(const std::string& name, int change)
{
    int& count = m_nameCounts[name];
    m_haveTwinsChanged = m_haveTwinsChanged || (count > 1) != (count + change > 1);
    count += change;
}

QString RunListModel::distinctName(const RunSummary& run) const
{
    const auto count = m_nameCounts.find(run.labels.name);
    return fromStd(run.labels.name + (count != m_nameCounts.end() && count->second > 1
                                          ? " #" + run.id.substr(0, 4)
                                          : ""));
}

const RunSummary* RunListModel::find(const std::string& id) const
{
    const auto found = m_rows.find(id);
    return found == m_rows.end() ? nullptr : &m_runs[found->second];
}

void RunListModel::setFields(const QStringList& fields)
{
    if (!m_fields.isEmpty()) {
        beginRemoveColumns({}, ColumnCount, columnCount() - 1);
        m_fields.clear();
        endRemoveColumns();
    }
    if (!fields.isEmpty()) {
        beginInsertColumns({}, ColumnCount, ColumnCount + static_cast<int>(fields.size()) - 1);
        m_fields = fields;
        endInsertColumns();
    }
}

QString RunListModel::stateText(RunState state)
{
    return QStringList{tr("queued"), tr("running"), tr("stopping"), tr("stopped"),   tr("finished"),
                       tr("failed"), tr("crashed"), tr("imported"), tr("unreadable")}
        .at(static_cast<int>(state));
}

int RunListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_runs.size());
}

int RunListModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount + static_cast<int>(m_fields.size());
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

QString RunListModel::textOf(const RunSummary& run, int column) const
{
    const RunProgress& progress = run.progress;
    switch (column) {
    case State:
        return stateText(run.state);
    case Name:
        return distinctName(run);
    case Kind:
        return fromStd(run.job);
    case Advance:
        if (run.state == RunState::Queued && !progress.stage.empty())
            return translated(progress.stage);
        if (isActive(run.state) && progress.secondsLeft > 0)
            return tr("%1 left").arg(translated(formatDuration(progress.secondsLeft)));
        return progress.totalSteps > 0
                   ? QString("%1 / %2").arg(progress.step).arg(progress.totalSteps)
                   : QString::number(progress.step);
    case Best:
        return progress.bestMetric.empty() ? "" : QString::number(progress.bestValue, 'f', 3);
    case Age:
        return ageText(run.created);
    default:
        return fromStd(fieldText(fieldOf(run, m_fields[column - ColumnCount].toStdString())));
    }
}

QVariant RunListModel::sortKeyOf(const RunSummary& run, int column) const
{
    if (column == Advance || column == Age)
        return column == Age ? -run.created : fractionDone(run);
    if (column < Best)
        return textOf(run, column).toCaseFolded();
    const Json value =
        fieldOf(run, column == Best ? "best" : m_fields[column - ColumnCount].toStdString());
    if (value.is_null() || (value.is_number() && std::isnan(value.get<double>())))
        return {};
    return value.is_number() ? QVariant(value.get<double>())
                             : QVariant(fromStd(fieldText(value)).toCaseFolded());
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
        return sortKeyOf(run, column);
    case ColourRole:
        return static_cast<qlonglong>(run.labels.colour);
    case TagsRole:
        return fromStd(fieldText(run.labels.tags));
    case FractionDoneRole:
        return fractionDone(run);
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
    return (QStringList{tr("State"), tr("Name"), tr("Job"), tr("Progress"), tr("Best"), tr("Age")} +
            m_fields)
        .value(section);
}

} // namespace lathe
