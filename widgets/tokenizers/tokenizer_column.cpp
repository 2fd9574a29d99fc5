#include "widgets/tokenizers/tokenizer_column.h"

#include "widgets/common/workspace_list.h"
#include "widgets/workspaces/file_picker.h"

#include <QLineEdit>
#include <QSettings>

namespace lathe {

TokenizerColumn::TokenizerColumn(std::shared_ptr<Workspace> workspace, const QString& side)
    : m_workspace(std::move(workspace)),
      m_settingKey(workspaceSettingKey(*m_workspace, "tokenizers", side)),
      m_chips(new ChipView("chips" + side)), m_view(new ContentOrHint(m_chips))
{
    m_choice->setEditable(true);
    m_choice->setInsertPolicy(QComboBox::NoInsert);
    m_choice->setCompleter(nullptr);
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choice->setObjectName("tokenizer" + side);
    m_choice->setAccessibleName(tr("Tokenizer"));
    m_choice->lineEdit()->setObjectName("location" + side);
    m_choice->lineEdit()->setAcceptDrops(false);
    m_choice->lineEdit()->setPlaceholderText(
        tr("Pick a tokenizer, or type a path or a hub name and press Enter"));
    m_facts->setObjectName("facts" + side);
    QPushButton* button = makeButton(tr("Browse…"), "browseTokenizer");
    setLayout(makeColumn({makeRow({{m_choice, 1}, button}, 4), m_banner, {m_view, 1}, m_facts}, 6));
    showEmptyHint();

    connect(button, &QPushButton::clicked, this, &TokenizerColumn::browse);
    connect(m_choice, &QComboBox::activated, this, &TokenizerColumn::openTyped);
    connect(m_choice->lineEdit(), &QLineEdit::returnPressed, this, &TokenizerColumn::openTyped);
    connect(m_chips, &ChipView::chipClicked, this, &TokenizerColumn::chipClicked);
    connect(&m_opening, &Background::progressed, this, [this](const ProgressUpdate& update) {
        m_banner->showProgress(update, [this] {
            m_opening.cancel();
            showEmptyHint();
        });
    });
    connect(&m_opening, &Background::failed, this, [this](const Failure& failure) {
        m_view->showHint(tr("The tokenizer cannot be opened"), failure.message);
        m_banner->hide();
    });
}

void TokenizerColumn::showEmptyHint()
{
    m_view->showHint(tr("Open a tokenizer"),
                     tr("Pick one above, or drop a tokenizer.json or a .model file here."));
}

void TokenizerColumn::offer(const std::vector<TokenizerSource>& sources)
{
    m_offered = sources;
    for (const char* name : {"openai-community/gpt2", "FacebookAI/xlm-roberta-base",
                             "google-bert/bert-base-uncased", "google-t5/t5-small"})
        m_offered.push_back({name, name});
    const QString typed = m_choice->currentText();
    m_choice->clear();
    for (const TokenizerSource& source : m_offered)
        m_choice->addItem(fromStd(source.title));
    m_choice->setCurrentIndex(m_choice->findText(typed));
    m_choice->setEditText(typed);
}

void TokenizerColumn::openTyped()
{
    const std::string text = m_choice->currentText().trimmed().toStdString();
    const auto offered = std::ranges::find(m_offered, text, &TokenizerSource::title);
    if (text.empty() || (text == m_source.title && m_opening.isBusy()))
        return;
    if (text == m_source.title)
        open(m_source, m_namedBy);
    else if (offered != m_offered.end())
        open(*offered, NamedBy::Workspace);
    else
        open({text, text}, NamedBy::User);
}

void TokenizerColumn::browse()
{
    const std::string path = askForPath(
        this, m_workspace,
        {.title = tr("Open a tokenizer"),
         .fileFilter = tr("Tokenizers (*.json *.model *.model.* *.spm vocab.txt);;All files (*)")});
    if (!path.empty())
        open({path, path}, NamedBy::User);
}

void TokenizerColumn::open(const TokenizerSource& source, NamedBy namedBy)
{
    m_source = source;
    m_namedBy = namedBy;
    m_choice->setEditText(fromStd(source.title));
    m_tokenizer.reset();
    m_facts->clear();
    m_banner->hide();
    m_view->showHint(tr("Opening…"), fromStd(source.title));
    emit opened();
    m_opening.run(
        [workspace = m_workspace, location = m_source.location, namedBy](const Progress& progress) {
            return workspace->inspect(
                OpenTokenizer{namedBy == NamedBy::User ? locateGiven(*workspace, location, progress)
                                                       : location},
                progress);
        },
        [this](const TokenizerFacts& facts) {
            QSettings().setValue(m_settingKey,
                                 QStringList{fromStd(m_source.title), fromStd(m_source.location),
                                             m_namedBy == NamedBy::User ? "user" : "workspace"});
            m_tokenizer = std::make_shared<const TokenizerFacts>(facts);
            m_banner->hide();
            emit opened();
        });
}

void TokenizerColumn::openLast(const std::optional<TokenizerSource>& fallback)
{
    if (!m_source.location.empty())
        return;
    const QStringList last = QSettings().value(m_settingKey).toStringList();
    const TokenizerSource source{last.value(0).toStdString(), last.value(1).toStdString()};
    const NamedBy namedBy = last.value(2) == "user" ? NamedBy::User : NamedBy::Workspace;
    m_opening.run(
        [workspace = m_workspace, location = source.location, namedBy](const Progress& progress) {
            if (!location.starts_with('/') && !isMarkedRemote(location))
                return !location.empty(); // a hub name
            const std::string given =
                namedBy == NamedBy::User ? location : asUserPath(*workspace, location);
            return identifyGivenPath(*workspace, given, progress).exists;
        },
        [this, source, namedBy, fallback](bool exists) {
            if (exists)
                open(source, namedBy);
            else if (fallback)
                open(*fallback, NamedBy::Workspace);
        });
}

void TokenizerColumn::showChips(const std::vector<Chip>& chips, const std::vector<bool>& marks,
                                qsizetype characters)
{
    QStringList facts{translated(m_tokenizer->kindName),
                      tr("vocabulary size %L1").arg(m_tokenizer->vocabularySize),
                      tr("%L1 tokens").arg(chips.size())};
    if (!chips.empty())
        facts << tr("%L1 chars/token")
                     .arg(static_cast<double>(characters) / static_cast<double>(chips.size()), 0,
                          'f', 2);
    if (!marks.empty())
        facts << tr("%L1 differ").arg(std::ranges::count(marks, true));
    m_facts->setText(facts.join("  ·  "));
    m_chips->showChips(chips, marks);
    m_view->showContent();
}

} // namespace lathe
