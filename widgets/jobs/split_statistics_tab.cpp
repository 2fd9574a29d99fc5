#include "widgets/jobs/split_statistics_tab.h"
#include "data/corpus/folders.h"
#include <QHeaderView>

namespace lathe {

SplitStatisticsTab::SplitStatisticsTab(std::shared_ptr<Workspace> workspace,
                                       QString (*summarise)(const Json&))
    : RunTab(std::move(workspace)), m_summarise(summarise)
{
    m_summary->setObjectName("textSummary");
    styleTable(m_metrics, tr("Statistics by split"), "textStatistics");
    m_metrics->setSelectionMode(QAbstractItemView::NoSelection);
    m_metrics->setColumnCount(4);
    m_metrics->setHorizontalHeaderLabels({QString(), tr("Train"), tr("Validation"), tr("Test")});
    m_metrics->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    setContent(m_column);
}

void SplitStatisticsTab::refresh()
{
    if (showsNoMetrics(false) || std::exchange(m_filled, true))
        return;
    m_summary->setText(m_summarise(m_run.result));
    showMetrics();
    showMore();
    m_view->showContent();
}

void SplitStatisticsTab::showMetrics()
{
    std::vector<std::pair<Json::json_pointer, QString>> rows;
    const auto add = [&](const char* pointer, const QString& name) {
        rows.emplace_back(Json::json_pointer(pointer), name);
    };
    add("/sentences", tr("Sentences"));
    add("/characters", tr("Characters"));
    add("/tokens_without_special_tokens", tr("Tokens"));
    add("/characters_per_token", tr("Characters per token"));
    add("/byte_fallback_share", tr("Byte fallback rate"));
    add("/length_percentiles/p50", tr("Median length"));
    add("/length_percentiles/p99", tr("99th percentile length"));
    add("/length_percentiles/max", tr("Max length"));
    add("/stored_tokens", tr("Tokens, with BOS and EOS"));
    add("/max_sequence_tokens", tr("Max length"));
    Json sources = Json::object();
    for (const char* split : splitNames)
        sources.update(
            m_run.result.value(Json::json_pointer() / split / "primary_sources", Json::object()));
    std::erase_if(rows, [&](const auto& row) {
        return !m_run.result.value("train", Json::object()).contains(row.first);
    });
    for (const auto& [name, count] : sources.items())
        rows.emplace_back(Json::json_pointer("/primary_sources") / name,
                          tr("Sentences from %1").arg(fromStd(name)));

    m_metrics->setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < std::ssize(rows); ++row) {
        m_metrics->setItem(row, 0, new QTableWidgetItem(rows[row].second));
        for (int split = 0; split < std::ssize(splitNames); ++split) {
            const Json value = m_run.result.value(splitNames[split], Json::object())
                                   .value(rows[row].first, Json(0));
            const double number = value.is_number() ? value.get<double>() : qQNaN();
            const int decimals = !value.is_number_float() ? 0 : number < 1 ? 4 : 2;
            m_metrics->setItem(row, split + 1,
                               new QTableWidgetItem(QString("%L1").arg(number, 0, 'f', decimals)));
        }
    }
}

} // namespace lathe
