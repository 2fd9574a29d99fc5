#include "widgets/jobs/predict/predict_results_tab.h"

#include "base/numbers.h"

namespace lathe {

PredictResultsTab::PredictResultsTab(std::shared_ptr<Workspace> workspace)
    : RunTab(std::move(workspace))
{
    m_summary->setObjectName("predictSummary");
    setContent(makeColumn({m_card, {m_rows, 1}}));
}

void PredictResultsTab::clear()
{
    m_isShown = false;
    m_rows->showRun({});
}

void PredictResultsTab::refresh()
{
    const Json& result = m_run.result;
    if ((m_run.state != RunState::Finished || result.contains("dim")) && showsNoMetrics(false))
        return;
    if (std::exchange(m_isShown, true))
        return;
    const auto metricsOf = [](const Json& metrics) {
        QStringList parts;
        for (const auto& [key, title] : {std::pair("f1", tr("F1")),
                                         {"precision", tr("Precision")},
                                         {"recall", tr("Recall")},
                                         {"macro_f1", tr("Macro-F1")},
                                         {"accuracy", tr("Accuracy")}}) {
            if (metrics.contains(key) && metrics[key].is_number())
                parts << title + " " + QString::number(metrics[key].get<double>(), 'f', 3);
        }
        return parts.join("  ·  ");
    };
    QStringList lines;
    if (result.contains("test"))
        lines << tr("On %L1 labelled rows: %2")
                     .arg(result["test"].value("rows", qint64{0}))
                     .arg(metricsOf(result["test"]));
    if (result.contains("threshold"))
        lines << tr("Threshold %1.").arg(fromStd(formatNumber(result.value("threshold", 0.5))));
    if (result.contains("at_threshold"))
        lines << tr("On the model's validation pairs: %1").arg(metricsOf(result["at_threshold"]));
    m_summary->setText(lines.join('\n'));
    m_card->setVisible(!lines.isEmpty());
    m_rows->showRun(m_run.id);
    m_view->showContent();
}

} // namespace lathe
