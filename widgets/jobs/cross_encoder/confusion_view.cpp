#include "widgets/jobs/cross_encoder/confusion_view.h"

#include "widgets/common/controls.h"

#include <QGridLayout>

namespace lathe {

ConfusionView::ConfusionView()
{
    const QStringList metricNames{tr("F1"), tr("Precision"), tr("Recall"), tr("Accuracy")};
    const QStringList cellNames{tr("True positives"), tr("False negatives"), tr("False positives"),
                                tr("True negatives")};
    QBoxLayout* metrics = makeRow({});
    auto* matrix = new QGridLayout;
    matrix->setSpacing(4);
    for (int i = 0; i < 4; ++i) {
        m_metrics[i] = makeLabel({}, "metric");
        metrics->addLayout(makeColumn({makeLabel(metricNames[i], "muted"), m_metrics[i]}, 0));
        m_cells[i] = makeLabel({}, i == 0 || i == 3 ? "right" : "wrong");
        m_cells[i]->setAlignment(Qt::AlignCenter);
        m_cells[i]->setToolTip(cellNames[i]);
        m_cells[i]->setAccessibleDescription(cellNames[i]);
        matrix->addWidget(m_cells[i], 1 + i / 2, 1 + i % 2);
    }
    m_metrics[0]->setObjectName("f1");
    for (int i = 1; i <= 2; ++i) {
        matrix->addWidget(makeLabel(i == 1 ? tr("Pred: match") : tr("Pred: no match"), "muted"), 0,
                          i, Qt::AlignCenter);
        matrix->addWidget(makeLabel(i == 1 ? tr("True: match") : tr("True: no match"), "muted"), i,
                          0);
        matrix->setRowStretch(i, 1);
        matrix->setColumnStretch(i, 1);
    }
    setRole(this, "card");
    setLayout(makeColumn({metrics, {matrix, 1}}, 12));
    layout()->setContentsMargins(12, 10, 12, 12);
}

void ConfusionView::setConfusion(const Confusion& confusion)
{
    const std::array metrics{confusion.f1(), confusion.precision(), confusion.recall(),
                             confusion.accuracy()};
    const std::array cells{confusion.truePositives, confusion.falseNegatives,
                           confusion.falsePositives, confusion.trueNegatives};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        m_metrics[i]->setText(QString::number(metrics[i], 'f', 3));
        m_cells[i]->setText(QString::number(cells[i]));
    }
}

} // namespace lathe
