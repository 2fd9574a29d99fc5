#pragma once

#include "options/check_report.h"
#include "widgets/common/notices.h"

#include <QTableWidget>

namespace lathe {

/// Shows the data check's report: its warnings, the rows per class, and its notes.
class CheckView : public QWidget {
    Q_OBJECT

public:
    CheckView();

    void showReport(const CheckReport& report);
    void clear();

private:
    void showClasses(const CheckReport& report);

    Banner* m_warnings = new Banner("allWarnings");
    QTableWidget* m_classes = new QTableWidget;
    QLabel* m_notes = makeParagraph({}, "muted");
    ContentOrHint* m_view;
};

} // namespace lathe
