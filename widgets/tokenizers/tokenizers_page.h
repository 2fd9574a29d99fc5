#pragma once

#include "widgets/tokenizers/file_tokens_tab.h"
#include "widgets/tokenizers/learned_tab.h"
#include "widgets/tokenizers/steps_tab.h"
#include "widgets/tokenizers/tokenizer_column.h"
#include "widgets/tokenizers/vocabulary_tab.h"

#include <QSplitter>
#include <QTabWidget>

namespace lathe {

/// Shows how one tokenizer, or two side by side, tokenize the typed text.
class TokenizersPage : public QWidget {
    Q_OBJECT

public:
    explicit TokenizersPage(const std::shared_ptr<Workspace>& workspace);
    ~TokenizersPage() override;

    /// Opens it in the right column if that is shown and empty, or else in the left one.
    void openTokenizer(const TokenizerSource& source, NamedBy namedBy);
    void openTextFile(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The typed text as each column's tokenizer has tokenized it.
    struct Tokenizations {
        std::array<std::shared_ptr<const TokenizedText>, 2> texts; ///< null without a tokenizer
        std::array<std::vector<bool>, 2> marks; ///< the tokens that the other column lacks
        qsizetype characters = 0;
    };

    /// The tokenizer of each column; null for one that is empty or hidden.
    std::array<OpenedTokenizer, 2> tokenizers() const;
    /// The same without the null ones.
    std::vector<OpenedTokenizer> openTokenizers() const;
    void takeTokenizers();
    void tokenizeText();
    void showChosenSide();
    void showLearned(bool hasMerges, const QString& sample);

    std::shared_ptr<Workspace> m_workspace;
    QPlainTextEdit* m_text = new QPlainTextEdit;
    QPushButton* m_compare = makeButton(tr("Compare two"), "compareTokenizers");
    Banner* m_banner = new Banner("textBanner");
    std::array<TokenizerColumn*, 2> m_columns;
    QComboBox* m_side = new QComboBox;
    QTabWidget* m_tabs = new QTabWidget;
    LearnedTab* m_learned = new LearnedTab(m_workspace);
    StepsTab* m_steps = new StepsTab;
    VocabularyTab* m_vocabulary = new VocabularyTab(m_workspace);
    FileTokensTab* m_file = new FileTokensTab(m_workspace);
    QSplitter* m_splitter = new QSplitter(Qt::Vertical);
    Tokenizations m_shown;
    Background m_listing;
    Background m_tokenizing;
};

} // namespace lathe
