#pragma once

#include "widgets/common/background.h"
#include "widgets/common/chip_view.h"
#include "widgets/common/notices.h"
#include "widgets/common/user_paths.h"
#include "widgets/tokenizers/opened_tokenizer.h"

#include <QComboBox>

namespace lathe {

/// Lets the user choose one tokenizer, opens it, and shows its tokens for the typed text.
class TokenizerColumn : public QWidget {
    Q_OBJECT

public:
    /// `side` is the suffix of its widgets' object names and of its QSettings key.
    TokenizerColumn(std::shared_ptr<Workspace> workspace, const QString& side);

    /// Fills the drop-down list with `sources`, followed by a few well-known hub names.
    void offer(const std::vector<TokenizerSource>& sources);
    void open(const TokenizerSource& source, NamedBy namedBy);
    /// Opens the last session's tokenizer if it still exists, or else `fallback`. Does nothing once
    /// a tokenizer has been chosen.
    void openLast(const std::optional<TokenizerSource>& fallback);

    /// Null until a tokenizer has been opened.
    const OpenedTokenizer& tokenizer() const { return m_tokenizer; }
    void showChips(const std::vector<Chip>& chips, const std::vector<bool>& marks,
                   qsizetype characters);

signals:
    void opened();
    void chipClicked(std::size_t chip);

private:
    void showEmptyHint();
    void openTyped();
    void browse();

    std::shared_ptr<Workspace> m_workspace;
    QString m_settingKey;
    std::vector<TokenizerSource> m_offered;
    TokenizerSource m_source; ///< open, or being opened
    NamedBy m_namedBy = NamedBy::User;
    OpenedTokenizer m_tokenizer;
    QComboBox* m_choice = new QComboBox;
    QLabel* m_facts = new ElidedLabel("muted");
    Banner* m_banner = new Banner("tokenizerBanner");
    ChipView* m_chips;
    ContentOrHint* m_view;
    Background m_opening;
};

} // namespace lathe
