#pragma once

#include "widgets/common/value_table.h"
#include "widgets/compare/compared_curves.h"

#include <QCheckBox>

namespace lathe {

/// The Metrics or the Options tab of Compare: a table that can be narrowed and copied.
class ComparisonTable : public QWidget {
    Q_OBJECT

public:
    enum class Kind { Metrics, Options };

    explicit ComparisonTable(Kind kind);

    void showRuns(std::shared_ptr<const ComparedCurves> compared);
    QLineEdit* filter() const { return m_filter; }

private:
    /// One metric or option, with a cell for each run or group.
    struct Line {
        QString title;
        std::vector<Cell> cells;
    };

    void refresh();
    /// Up to four `heads` get a column each; more get a row each, to be sortable.
    void fill(const std::vector<Cell>& heads, std::vector<Line> lines);

    Kind m_kind;
    std::shared_ptr<const ComparedCurves> m_compared;
    ValueTable* m_table;
    QLineEdit* m_filter;
    QCheckBox* m_groups = new QCheckBox(tr("Mean ± standard deviation of seeds"));
};

} // namespace lathe
