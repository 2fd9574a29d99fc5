#include "widgets/jobs/text_results_tab.h"

#include "jobs/encode/encode_job.h"

#include <QHeaderView>

namespace lathe {

TextResultsTab::TextResultsTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_summary->setObjectName("textSummary");
    styleTable(m_metrics, tr("Statistics by split"), "textStatistics");
    m_metrics->setSelectionMode(QAbstractItemView::NoSelection);
    m_metrics->setColumnCount(4);
    m_metrics->setHorizontalHeaderLabels({QString(), tr("Train"), tr("Validation"), tr("Test")});
    m_metrics->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_split->addItems({tr("Train"), tr("Validation"), tr("Test")});
    m_split->setAccessibleName(tr("Split"));
    m_split->setObjectName("storedSplit");
    m_index->setAccessibleName(tr("Sentence, counted from 0"));
    m_index->setObjectName("storedIndex");
    m_index->setFixedWidth(110);
    m_row->setObjectName("storedRow");
    m_browser =
        makeFrame(makeColumn({makeRow({makeLabel(tr("Sentence"), "heading"), m_index,
                                       makeLabel(tr("of the split"), "muted"), m_split, nullptr}),
                              {m_chips, 1},
                              m_row}));
    setContent(makeColumn({m_summary, {m_metrics, 1}, {m_browser, 1}}, 10));
    connect(m_split, &QComboBox::currentIndexChanged, this, &TextResultsTab::loadSentence);
    connect(m_index, &QLineEdit::textChanged, this, &TextResultsTab::loadSentence);
    connect(&m_reading, &Background::failed, this, [this](const Failure& failure) {
        m_chips->showChips({});
        m_row->setText(failure.message);
    });
}

void TextResultsTab::refresh()
{
    if (showsNoMetrics(false) || std::exchange(m_filled, true))
        return;
    m_summary->setText(summary());
    showMetrics();
    m_browser->setVisible(m_run.job == EncodeJob::typeName);
    if (m_run.job == EncodeJob::typeName)
        loadSentence();
    m_view->showContent();
}

QString TextResultsTab::summary() const
{
    if (m_run.result.contains("vocab_size"))
        return tr("%L1 pieces. Every sentence comes back from its tokens unchanged.")
            .arg(m_run.result.value("vocab_size", 0));
    if (!m_run.result.contains("dropped"))
        return tr("Every sentence matches its hash and its line of text, and comes back from its "
                  "tokens unchanged.");
    const std::map<std::string, QString> reasons{
        {"empty", tr("%L1 empty")},
        {"duplicate", tr("%L1 duplicates")},
        {"too_short", tr("%L1 too short")},
        {"too_long", tr("%L1 too long")},
        {"space_marker", tr("%L1 with the character U+2581")}};
    QStringList dropped;
    for (const auto& [reason, count] : m_run.result["dropped"].items()) {
        if (count.is_number() && count > 0 && reasons.contains(reason))
            dropped << reasons.at(reason).arg(count.get<qint64>());
    }
    return dropped.isEmpty() ? tr("No line was dropped.")
                             : tr("Dropped: %1. The run's output/dropped.jsonl has the lines.")
                                   .arg(dropped.join(", "));
}

void TextResultsTab::showMetrics()
{
    std::vector<std::pair<Json::json_pointer, QString>> rows;
    const auto add = [&](const char* pointer, const QString& name) {
        rows.emplace_back(Json::json_pointer(pointer), name);
    };
    add("/sentences", tr("Sentences"));
    add("/characters", tr("Characters"));
    add("/tokens_without_special_tokens", tr("Tokens"));
    add("/characters_per_token", tr("Characters per token"));
    add("/byte_fallback_share", tr("Share of byte tokens"));
    add("/length_percentiles/p50", tr("Median length"));
    add("/length_percentiles/p99", tr("99th percentile"));
    add("/length_percentiles/max", tr("Longest"));
    add("/stored_tokens", tr("Tokens, with BOS and EOS"));
    add("/max_sequence_tokens", tr("Longest"));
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

void TextResultsTab::loadSentence()
{
    bool isNumber = false;
    const qulonglong index = m_index->text().trimmed().toULongLong(&isNumber);
    if (!isNumber) {
        m_reading.cancel();
        m_chips->showChips({});
        return m_row->setText(tr("Type a sentence's number, counted from 0."));
    }
    m_reading.run([workspace = m_workspace, id = m_run.id, split = m_split->currentIndex(),
                   index](const Progress&) { return workspace->storedSentence(id, split, index); },
                  [this](const StoredSentence& sentence) { showSentence(sentence); });
}

void TextResultsTab::showSentence(const StoredSentence& sentence)
{
    std::vector<Chip> chips(sentence.ids.size());
    for (std::size_t i = 0; i < chips.size(); ++i)
        chips[i] = {sentence.pieces.empty() ? "?"
                                            : visibleText(sentence.pieces[i]).replace("▁", "␣"),
                    QString::number(sentence.ids[i])};
    m_chips->showChips(std::move(chips));
    const Json row = Json::parse(sentence.row.value_or("{}"), nullptr, false);
    QStringList fields;
    for (const auto& [key, value] : row.items()) {
        if (row.is_object() && key != "text_hash")
            fields << fromStd(key + ": " +
                              (value.is_string() ? value.get<std::string>() : dumpJson(value, -1)))
                          .left(200);
    }
    QStringList lines{fields.join("  ·  ")};
    for (const std::string& note : sentence.notes)
        lines << translated(note);
    m_row->setText(lines.join('\n').trimmed());
}

} // namespace lathe
