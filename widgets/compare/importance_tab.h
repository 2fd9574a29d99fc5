#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/value_table.h"
#include "widgets/compare/compared_curves.h"

namespace lathe {

/// Shows which of a sweep's options mattered to a metric, and the best value of each.
class ImportanceTab : public QWidget {
    Q_OBJECT

public:
    ImportanceTab();

    void showRuns(std::shared_ptr<const ComparedCurves> compared);

private:
    void showOptions();

    std::shared_ptr<const ComparedCurves> m_compared;
    QStringList m_metricNames;
    QString m_chosen; ///< by the user; "" follows the runs' main metric
    QComboBox* m_metric = new QComboBox;
    ValueTable* m_options = new ValueTable(tr("Importance of the options"), "importance", {2});
    ContentOrHint* m_view = new ContentOrHint(m_options);
};

} // namespace lathe
