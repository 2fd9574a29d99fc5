#pragma once

#include "jobs/classifier/classifier_questions.h"
#include <QAbstractTableModel>

namespace lathe {

/// One row per class: its F1, precision, recall and support, then its row of the confusion matrix.
class ClassMatrixModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { F1, Precision, Recall, Rows, FirstClass };

    using QAbstractTableModel::QAbstractTableModel;

    void show(std::shared_ptr<const ClassResults> results);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QVariant metricData(const ClassMetrics& metrics, int column, int role) const;
    QVariant countData(int label, int prediction, int role) const;

    std::shared_ptr<const ClassResults> m_results;
    ClassConfusion m_confusion;
    std::vector<ClassMetrics> m_metrics;
};

} // namespace lathe
