#pragma once

#include "options/sweep.h"
#include "widgets/common/controls.h"
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QSpinBox>

namespace lathe {

/// Asks which options of a job to sweep, and previews the resulting runs.
class SweepDialog : public QDialog {
    Q_OBJECT

public:
    /// Typed paths are relative to `base`.
    SweepDialog(Job job, Path base, QWidget* parent);

    SweepRequest request() const;

private:
    void addRow();
    void preview();

    Job m_job;
    Path m_base;
    QStringList m_keys;
    std::vector<std::pair<QComboBox*, QLineEdit*>> m_rows; ///< option and values; the last is empty
    QBoxLayout* m_rowsLayout = makeColumn({}, 6);
    QCheckBox* m_halving = new QCheckBox(tr("Stop the runs that fall behind"));
    QLineEdit* m_metric = makeLine(tr("Metric"), "sweepMetric", tr("main metric"));
    QComboBox* m_goal = new QComboBox;
    QSpinBox* m_samples = new QSpinBox;
    QPlainTextEdit* m_runs = makeCodeView(tr("Sweep runs"), "sweepRuns");
    QLabel* m_problem = makeParagraph({}, "problem");
    QPushButton* m_accept = makeButton({}, "accept", "primary");
};

} // namespace lathe
