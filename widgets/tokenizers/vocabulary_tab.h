#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/paged_table_model.h"
#include "widgets/tokenizers/opened_tokenizer.h"

#include <QLineEdit>

namespace lathe {

/// A table of a tokenizer's vocabulary, which can be searched and sorted.
class VocabularyTab : public QWidget {
    Q_OBJECT

public:
    explicit VocabularyTab(std::shared_ptr<Workspace> workspace);

    void showTokenizer(const OpenedTokenizer& tokenizer);
    void focusSearch() { m_search->setFocus(); }

private:
    static QStringList columnTitles(ModelKind kind);
    void fetchRows();
    void takeRows();

    std::shared_ptr<Workspace> m_workspace;
    OpenedTokenizer m_tokenizer;
    QLineEdit* m_search = new QLineEdit;
    QLabel* m_count = makeLabel({}, "muted");
    QTableView* m_table = new QTableView;
    PagedTableModel* m_model;
    ContentOrHint* m_view = new ContentOrHint(m_table);
};

} // namespace lathe
