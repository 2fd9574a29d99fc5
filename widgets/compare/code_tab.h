#pragma once

#include "widgets/common/diff_view.h"
#include "widgets/common/notices.h"
#include "widgets/common/value_table.h"
#include "workspace/api/code_comparison.h"

namespace lathe {

/// Shows how the code, the command and the packages of two runs differ.
class CodeTab : public QWidget {
    Q_OBJECT

public:
    CodeTab();

    /// Compares the runs, unless they and their states are the same as last time.
    void showRuns(const std::vector<PlacedRun>& runs);

private:
    void showComparison(const CodeComparison& comparison);

    std::vector<PlacedRun> m_runs;
    ValueTable* m_changes = new ValueTable(tr("What differs"), "codeChanges", {1, 2});
    QLabel* m_heading = new ElidedLabel("muted");
    Banner* m_remark = new Banner("codeRemark");
    QPlainTextEdit* m_diff = makeDiffView(tr("Difference in code"), "codeDiff");
    ContentOrHint* m_view = nullptr;
    Background m_comparing;
};

} // namespace lathe
