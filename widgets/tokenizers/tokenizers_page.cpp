#include "widgets/tokenizers/tokenizers_page.h"

#include <QSettings>
#include <QShortcut>

namespace lathe {
namespace {

constexpr qsizetype mostTokenizedCharacters = 5000;

} // namespace

TokenizersPage::TokenizersPage(const std::shared_ptr<Workspace>& workspace)
    : m_workspace(workspace), m_columns{new TokenizerColumn(workspace, "Left"),
                                        new TokenizerColumn(workspace, "Right")}
{
    m_text->setObjectName("tokenizerText");
    m_text->setAccessibleName(tr("Text to tokenize"));
    m_text->setPlaceholderText(tr("Type or paste text"));
    m_text->setPlainText(
        tr("The apprentice resharpened 12 chisels. 職人は旋盤でお椀を削りました。"));
    m_text->setTabChangesFocus(true);
    m_text->setAcceptDrops(false); // the main window opens dropped files
    m_text->setFixedHeight(62);
    setFocusProxy(m_text);
    m_compare->setCheckable(true);
    m_side->setObjectName("tokenizerSide");
    m_side->setAccessibleName(tr("The tokenizer to show below"));
    m_side->addItems({tr("The left tokenizer"), tr("The right tokenizer")});
    m_tabs->setObjectName("tokenizerTabs");
    m_tabs->addTab(m_learned, tr("Learned merges"));
    m_tabs->addTab(m_steps, tr("Steps"));
    m_tabs->addTab(m_vocabulary, tr("Vocabulary"));
    m_tabs->addTab(m_file, tr("File statistics"));
    m_tabs->setCornerWidget(m_side);
    m_tabs->setTabVisible(0, false);
    m_text->document()->setModified(false);
    m_splitter->addWidget(makeFrame(makeRow({{m_columns[0], 1}, {m_columns[1], 1}}, 14)));
    m_splitter->addWidget(m_tabs);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(6);
    m_splitter->setSizes({165, 385});
    m_splitter->restoreState(QSettings().value("tokenizers/splitter").toByteArray());
    setLayout(makeColumn({makeRow({makeLabel(tr("Tokenizers"), "title"), nullptr, m_compare}),
                          m_text,
                          m_banner,
                          {m_splitter, 1}}));
    layout()->setContentsMargins(16, 12, 16, 10);

    connect(m_text, &QPlainTextEdit::textChanged, this, &TokenizersPage::tokenizeText);
    connect(m_learned, &LearnedTab::opened, this, &TokenizersPage::showLearned);
    connect(m_learned, &LearnedTab::exampleChosen, m_text, &QPlainTextEdit::setPlainText);
    connect(m_side, &QComboBox::currentIndexChanged, this, &TokenizersPage::showChosenSide);
    connect(m_compare, &QPushButton::toggled, this, [this](bool comparing) {
        if (comparing)
            m_columns[1]->openLast({});
        m_side->setCurrentIndex(0);
        takeTokenizers();
    });
    for (const int side : {0, 1}) {
        connect(m_columns[side], &TokenizerColumn::opened, this, &TokenizersPage::takeTokenizers);
        connect(m_columns[side], &TokenizerColumn::chipClicked, this,
                [this, side](std::size_t chip) {
                    m_side->setCurrentIndex(side);
                    m_tabs->setCurrentWidget(m_steps);
                    m_steps->revealToken(chip);
                });
    }
    for (Background* work : {&m_listing, &m_tokenizing})
        connect(work, &Background::failed, this,
                [this](const Failure& failure) { m_banner->say("error", failure.message); });
    new QShortcut(QKeySequence::Find, this, [this] {
        m_tabs->setCurrentWidget(m_vocabulary);
        m_vocabulary->focusSearch();
    });
    takeTokenizers();
}

TokenizersPage::~TokenizersPage()
{
    QSettings().setValue("tokenizers/splitter", m_splitter->saveState());
}

void TokenizersPage::showEvent(QShowEvent*)
{
    m_listing.run(
        [workspace = m_workspace](const Progress&) {
            std::vector<TokenizerSource> sources;
            for (const RunSummary& run : workspace->list()) {
                if (const auto source = tokenizerOf(run))
                    sources.push_back(*source);
            }
            return sources;
        },
        [this](const std::vector<TokenizerSource>& sources) {
            for (TokenizerColumn* column : m_columns)
                column->offer(sources);
            m_columns[0]->openLast(sources.empty() ? std::nullopt : std::optional(sources.front()));
        });
}

void TokenizersPage::openTokenizer(const TokenizerSource& source, NamedBy namedBy)
{
    m_columns[m_compare->isChecked() && m_columns[0]->tokenizer() && !m_columns[1]->tokenizer() ? 1
                                                                                                : 0]
        ->open(source, namedBy);
}

void TokenizersPage::openTextFile(const QString& path)
{
    m_file->openFile(path);
    m_tabs->setCurrentWidget(m_file);
    if (m_tabs->isHidden())
        m_banner->say("note", tr("Open a tokenizer to measure %1.").arg(path));
}

std::array<OpenedTokenizer, 2> TokenizersPage::tokenizers() const
{
    return {m_columns[0]->tokenizer(),
            m_compare->isChecked() ? m_columns[1]->tokenizer() : nullptr};
}

std::vector<OpenedTokenizer> TokenizersPage::openTokenizers() const
{
    std::vector<OpenedTokenizer> open;
    std::ranges::remove_copy(tokenizers(), std::back_inserter(open), OpenedTokenizer());
    return open;
}

void TokenizersPage::takeTokenizers()
{
    const auto open = tokenizers();
    m_columns[1]->setVisible(m_compare->isChecked());
    m_side->setVisible(open[0] && open[1]);
    if (!open[m_side->currentIndex()])
        m_side->setCurrentIndex(open[1] ? 1 : 0);
    m_tabs->setVisible(open[0] || open[1]);
    m_file->showTokenizers(openTokenizers());
    showChosenSide();
    tokenizeText();
}

void TokenizersPage::tokenizeText()
{
    // toPlainText() would turn a no-break space into a plain one.
    QList<uint> codes =
        m_text->document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toUcs4();
    m_banner->say("note",
                  codes.size() > mostTokenizedCharacters
                      ? tr("The first %L1 characters are shown. Drop a file to measure more.")
                            .arg(mostTokenizedCharacters)
                      : QString());
    codes.resize(std::min(codes.size(), mostTokenizedCharacters));
    const std::string text = QString::fromStdU32String({codes.begin(), codes.end()}).toStdString();
    m_learned->showText(text);
    m_tokenizing.run(
        [workspace = m_workspace, open = tokenizers(), characters = codes.size(),
         question = ExplainText{locationsOf(openTokenizers()), text}](const Progress& progress) {
            Tokenizations made{.characters = characters};
            if (question.locations.empty())
                return made;
            const std::vector<ExplainedText> explained = workspace->inspect(question, progress);
            for (const int side : {0, 1}) {
                if (open[side])
                    made.texts[side] =
                        std::make_shared<const TokenizedText>(explained.at(open[0] ? side : 0));
                if (open[0] && open[1])
                    made.marks[side] = disagreements(explained.at(side).explanation,
                                                     explained.at(1 - side).explanation);
            }
            return made;
        },
        [this](const Tokenizations& made) {
            m_shown = made;
            for (const int side : {0, 1}) {
                if (made.texts[side])
                    m_columns[side]->showChips(made.texts[side]->chips, made.marks[side],
                                               made.characters);
            }
            m_steps->showText(made.texts[m_side->currentIndex()]);
        });
}

void TokenizersPage::showLearned(bool hasMerges, const QString& sample)
{
    m_tabs->setTabVisible(0, hasMerges);
    if (hasMerges)
        m_tabs->setCurrentWidget(m_learned);
    if (!sample.isEmpty() && !m_text->document()->isModified())
        m_text->setPlainText(sample);
}

void TokenizersPage::showChosenSide()
{
    const OpenedTokenizer tokenizer = tokenizers()[m_side->currentIndex()];
    m_steps->showText(m_shown.texts[m_side->currentIndex()]);
    m_vocabulary->showTokenizer(tokenizer);
    m_learned->showTokenizer(tokenizer);
}

} // namespace lathe
