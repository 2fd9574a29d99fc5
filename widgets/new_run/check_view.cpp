#include "widgets/new_run/check_view.h"
#include "data/datasets/splits.h"

#include "base/strings.h"

#include <QHeaderView>

namespace lathe {

CheckView::CheckView()
    : m_view(new ContentOrHint(
          makeScrollArea(makeFrame(makeColumn({m_warnings, m_classes, m_notes, nullptr})))))
{
    styleTable(m_classes, tr("Rows per class"), "classCounts");
    m_classes->setSelectionMode(QAbstractItemView::NoSelection);
    m_classes->verticalHeader()->setDefaultSectionSize(24);
    m_classes->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_notes->setObjectName("checkNotes");
    setLayout(makeTabColumn({m_view}));
    clear();
}

void CheckView::clear()
{
    m_view->showHint(tr("Not checked yet"),
                     tr("Once the job is filled in and its data can be read, class counts, "
                        "duplicates and suspicious columns appear here."));
}

void CheckView::showReport(const CheckReport& report)
{
    m_warnings->say("warning", translated(joinedBy("%1\n\n%2", report.warnings)));
    m_notes->setText(translated(joinedBy("%1\n%2", report.notes)));
    showClasses(report);
    m_view->showContent();
}

void CheckView::showClasses(const CheckReport& report)
{
    const auto classes = static_cast<int>(report.classes.size());
    m_classes->setVisible(classes > 0);
    m_classes->setRowCount(classes);
    m_classes->setColumnCount(static_cast<int>(report.classCounts.size()) + 1);
    m_classes->setHorizontalHeaderItem(0, new QTableWidgetItem(tr("Class")));
    for (int row = 0; row < classes; ++row)
        m_classes->setItem(row, 0, new QTableWidgetItem(fromStd(report.classes[row])));
    for (int split = 0; split < std::ssize(report.classCounts); ++split) {
        const auto& [name, rows] = report.rows[split];
        m_classes->setHorizontalHeaderItem(split + 1,
                                           new QTableWidgetItem(translated(splitTitle(name))));
        for (int row = 0; row < classes; ++row) {
            const std::int64_t count = report.classCounts[split][row];
            const double share = 100 * static_cast<double>(count) / static_cast<double>(rows);
            m_classes->setItem(
                row, split + 1,
                new QTableWidgetItem(tr("%L1  (%L2%)").arg(count).arg(share, 0, 'f', 1)));
        }
    }
    m_classes->setFixedHeight(m_classes->horizontalHeader()->sizeHint().height() + 8 +
                              24 * std::min(classes, 12));
}

} // namespace lathe
