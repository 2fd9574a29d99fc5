#pragma once

#include "jobs/corrections.h"
#include "widgets/common/notices.h"
#include "widgets/common/paged_table_model.h"
#include "workspace/api/workspace.h"

#include <QComboBox>

namespace lathe {

/// Corrects the label of the selected row in a table of errors, and retrains with the corrections.
/// The table's first cell is the row's number. Two cells after its last column are the indices of
/// its label and of its prediction.
class CorrectionBar : public QWidget {
    Q_OBJECT

public:
    /// A corrected label is shown in `labelColumn`.
    CorrectionBar(std::shared_ptr<Workspace> workspace, QTableView* errors, int labelColumn);

    /// `classes` are the labels as a file has them, and `titles` as they are shown.
    void showSplit(const std::string& run, const std::string& split,
                   std::vector<std::string> classes, const QStringList& titles);
    /// The title of the label that the row with that number was given, or "".
    QString correctedTitle(std::int64_t row) const;

signals:
    void launched(const std::string& id);

private:
    /// A cell of the selected row, as a number; -1 if there is none.
    std::int64_t selectedCell(int column) const;
    void showSelection();
    void correct(int label);
    void take(const NewCorrections& corrections);
    void retrain();

    std::shared_ptr<Workspace> m_workspace;
    QTableView* m_errors;
    std::string m_run;
    std::string m_split;
    std::vector<std::string> m_classes;
    NewCorrections m_corrections;
    QComboBox* m_label = new QComboBox;
    QPushButton* m_accept = makeButton(tr("The model is right"), "acceptPrediction");
    QPushButton* m_retrain = makeButton({}, "retrain", "primary");
    Banner* m_banner = new Banner("correctionBanner");
    Background m_work;
};

} // namespace lathe
