#include "widgets/common/run_filter_line.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>

namespace lathe {

FilteredRuns::FilteredRuns(RunListModel* runs, QObject* parent)
    : QSortFilterProxyModel(parent), m_runs(runs)
{
    setSourceModel(runs);
}

void FilteredRuns::setFilter(RunFilter filter)
{
    m_filter = std::move(filter);
    invalidate(); // a full rebuild: removing rows a few at a time takes quadratic time
}

bool FilteredRuns::lessThan(const QModelIndex& left, const QModelIndex& right) const
{
    const QVariant one = left.data(RunListModel::SortRole);
    const QVariant other = right.data(RunListModel::SortRole);
    // Runs that lack the value come last, whichever way the table is sorted.
    if (!one.isValid() || !other.isValid())
        return one.isValid() != other.isValid() &&
               one.isValid() == (sortOrder() == Qt::AscendingOrder);
    return one.typeId() == other.typeId() ? QVariant::compare(one, other) == QPartialOrdering::Less
                                          : one.typeId() < other.typeId();
}

RunFilterLine::RunFilterLine(FilteredRuns* runs, const char* objectName)
    : m_line(makeFilter(tr("Filter, such as tag:baseline best>0.8"), objectName)),
      m_problem(makeParagraph({}, "problem"))
{
    m_line->setAccessibleName(tr("Filter"));
    m_line->setToolTip(plainTooltip(tr(
        "Type words, or terms such as job:classifier, state:running, test.f1>0.8 or "
        "training.epochs=3. A leading minus negates a term. archived:yes shows archived runs.")));
    m_problem->setObjectName("filterProblem");
    m_problem->hide();
    setLayout(makeColumn({m_line, m_problem}, 2));
    connect(m_line, &QLineEdit::textChanged, this, [this, runs] {
        try {
            runs->setFilter({textOf(m_line), runs->all().runs()});
            m_problem->hide();
        } catch (const InputError& error) {
            m_problem->setText(translated(messageOf(error)));
            m_problem->show();
        }
    });
}

} // namespace lathe
