#include "widgets/jobs/encode/token_data_tab.h"
#include "widgets/common/language.h"
#include "widgets/common/token_style.h"

namespace lathe {

TokenDataTab::TokenDataTab(std::shared_ptr<Workspace> workspace)
    : SplitStatisticsTab(std::move(workspace), [](const Json&) {
          return tr("Every sentence matches its hash and its line of text, and decodes from its "
                    "tokens unchanged.");
      })
{
    m_split->addItems({tr("Train"), tr("Validation"), tr("Test")});
    m_split->setAccessibleName(tr("Split"));
    m_split->setObjectName("storedSplit");
    m_index->setAccessibleName(tr("Sentence index, from 0"));
    m_index->setObjectName("storedIndex");
    m_index->setFixedWidth(110);
    m_row->setObjectName("storedRow");
    addBelow(
        makeFrame(makeColumn({makeRow({makeLabel(tr("Sentence"), "heading"), m_index,
                                       makeLabel(tr("of the split"), "muted"), m_split, nullptr}),
                              {m_chips, 1},
                              m_row})));
    connect(m_split, &QComboBox::currentIndexChanged, this, &TokenDataTab::loadSentence);
    connect(m_index, &QLineEdit::textChanged, this, &TokenDataTab::loadSentence);
    connect(&m_reading, &Background::failed, this, [this](const Failure& failure) {
        m_chips->showChips({});
        m_row->setText(failure.message);
    });
}

void TokenDataTab::showMore()
{
    // The previous run's sentence must not stay on screen while this run's is loading.
    m_chips->showChips({});
    m_row->clear();
    loadSentence();
}

void TokenDataTab::loadSentence()
{
    bool isNumber = false;
    const qulonglong index = m_index->text().trimmed().toULongLong(&isNumber);
    if (!isNumber) {
        m_reading.cancel();
        m_chips->showChips({});
        return m_row->setText(tr("Type a sentence index, starting from 0."));
    }
    m_reading.run(
        [workspace = m_workspace, id = m_run.id,
         split = static_cast<std::size_t>(m_split->currentIndex()), index](const Progress&) {
            return workspace->ask(id, ReadSentence{split, index});
        },
        [this](const StoredSentence& sentence) { showSentence(sentence); });
}

void TokenDataTab::showSentence(const StoredSentence& sentence)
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
    for (const Message& note : sentence.notes)
        lines << translated(note);
    m_row->setText(lines.join('\n').trimmed());
}

} // namespace lathe
