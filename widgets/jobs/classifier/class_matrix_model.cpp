#include "widgets/jobs/classifier/class_matrix_model.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

namespace lathe {

void ClassMatrixModel::show(std::shared_ptr<const ClassResults> results)
{
    ClassConfusion confusion = results->confusion();
    const bool sameShape = m_results && m_results->classes == results->classes;
    if (!sameShape)
        beginResetModel();
    m_results = std::move(results);
    m_confusion = std::move(confusion);
    m_metrics.resize(m_results->classes.size());
    for (std::size_t i = 0; i < m_metrics.size(); ++i)
        m_metrics[i] = m_confusion.metricsOf(i);
    if (sameShape) // no reset, so that a live update keeps the scroll position
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    else
        endResetModel();
}

int ClassMatrixModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_metrics.size());
}

int ClassMatrixModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FirstClass + rowCount();
}

QVariant ClassMatrixModel::metricData(const ClassMetrics& metrics, int column, int role) const
{
    if (role == Qt::ForegroundRole && (column == Rows || metrics.rows == 0))
        return theme().muted;
    if (role != Qt::DisplayRole)
        return {};
    if (column == Rows)
        return QString::number(metrics.rows);
    const double value = column == F1          ? metrics.f1
                         : column == Precision ? metrics.precision
                                               : metrics.recall;
    return metrics.rows == 0 ? QString("–") : QString::number(value, 'f', 3);
}

QVariant ClassMatrixModel::countData(int label, int prediction, int role) const
{
    const std::int64_t count = m_confusion.count(label, prediction);
    if (role == Qt::DisplayRole)
        return count == 0 ? QString("·") : QString::number(count);
    if (role == Qt::ToolTipRole)
        return plainTooltip(tr("%1 of the %2 rows of %3 were predicted as %4")
                                .arg(QString::number(count), QString::number(m_metrics[label].rows),
                                     fromStd(m_results->classes[label]),
                                     fromStd(m_results->classes[prediction])));
    if (role == Qt::ForegroundRole && count == 0)
        return theme().muted;
    if (role != Qt::BackgroundRole || count == 0)
        return {};
    // Shade by the fraction of the true class, so that rare classes show as clearly as common ones.
    QColor shade = label == prediction ? theme().accent : theme().warning;
    shade.setAlphaF(0.1F +
                    0.4F * static_cast<float>(count) / static_cast<float>(m_metrics[label].rows));
    return shade;
}

QVariant ClassMatrixModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignCenter);
    return index.column() < FirstClass ? metricData(m_metrics[index.row()], index.column(), role)
                                       : countData(index.row(), index.column() - FirstClass, role);
}

QVariant ClassMatrixModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool across = orientation == Qt::Horizontal;
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    if (across && section < FirstClass)
        return QStringList{tr("F1"), tr("Precision"), tr("Recall"), tr("Support")}.value(section);
    const int label = across ? section - FirstClass : section;
    if (label < 0 || label >= rowCount())
        return {};
    const QString name = fromStd(m_results->classes[label]);
    if (role == Qt::DisplayRole)
        return name.size() > 24 ? name.left(23) + "…" : name;
    return plainTooltip(across ? tr("Predicted as %1").arg(name) : name);
}

} // namespace lathe
