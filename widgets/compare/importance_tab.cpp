#include "widgets/compare/importance_tab.h"

#include "compare/importance.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace lathe {
namespace {

constexpr int shareBarWidth = 180;
constexpr int shareTextWidth = 48;

/// Draws a bar beside a cell's text, which is a percentage.
class ShareBarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return {shareTextWidth + shareBarWidth + 12,
                QStyledItemDelegate::sizeHint(option, index).height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        QRect bar(option.rect.left() + shareTextWidth, option.rect.center().y() - 4, shareBarWidth,
                  10);
        painter->fillRect(bar, theme().border);
        bar.setWidth(shareBarWidth * index.data().toString().chopped(1).toInt() / 100);
        painter->fillRect(bar, theme().accent);
    }
};

} // namespace

ImportanceTab::ImportanceTab()
{
    m_metric->setObjectName("importanceMetric");
    m_metric->setAccessibleName(tr("Target metric"));
    m_metric->setMinimumWidth(260);
    m_options->setItemDelegateForColumn(1, new ShareBarDelegate(m_options));
    setLayout(makeColumn({makeRow({{makeParagraph(tr("How much of the runs' ranking each option "
                                                     "explains by itself, beyond chance."),
                                                  "muted"),
                                    1},
                                   makeLabel(tr("Target metric"), "muted"),
                                   m_metric}),
                          {m_view, 1}}));
    connect(m_metric, &QComboBox::activated, this, [this] {
        m_chosen = m_metric->currentText();
        showOptions();
    });
}

void ImportanceTab::showRuns(std::shared_ptr<const ComparedCurves> compared)
{
    m_compared = std::move(compared);
    QStringList names;
    for (const MetricRow& metric : m_compared->metrics)
        names << translated(metric.name);
    if (std::exchange(m_metricNames, names) != names) {
        m_metric->clear();
        m_metric->addItems(names);
    }
    m_metric->setCurrentIndex(static_cast<int>(
        names.contains(m_chosen)
            ? names.indexOf(m_chosen)
            : static_cast<qsizetype>(mainMetricRow(m_compared->metrics, m_compared->summaries()))));
    showOptions();
}

void ImportanceTab::showOptions()
{
    CellRows rows;
    const MetricRow metric = m_metric->currentIndex() < 0
                                 ? MetricRow()
                                 : m_compared->metrics.at(m_metric->currentIndex());
    for (const auto& [key, share, best] : optionImportance(m_compared->options, metric))
        rows.push_back({key, {QString::number(qRound(100 * share)) + "%", share}, best});
    if (rows.empty())
        return m_view->showHint(
            tr("Too few runs to tell"),
            tr("It takes four runs or more that have this metric, and whose options differ."));
    m_options->setRows({tr("Option"), tr("Importance"), tr("Best value")}, std::move(rows));
    m_view->showContent();
}

} // namespace lathe
