#include "widgets/tokenizers/vocabulary_tab.h"

#include "base/strings.h"
#include "widgets/common/token_style.h"

#include <QHeaderView>

#include <cmath>

namespace lathe {
namespace {

/// The table has one column for each sort order.
using VocabularyColumn = ListVocabulary::Order;

PagedTableModel::Row vocabularyRow(const VocabularyEntry& entry, ModelKind kind)
{
    return {QString::number(entry.id), visibleText(entry.text), fromStd(printable(entry.piece)),
            QString::number(characterCount(entry.text)),
            std::isnan(entry.score)
                ? QString()
                : QString::number(entry.score, 'f', kind == ModelKind::Bpe ? 0 : 3)};
}

} // namespace

VocabularyTab::VocabularyTab(std::shared_ptr<Workspace> workspace)
    : m_workspace(std::move(workspace)),
      m_model(new PagedTableModel(columnTitles(ModelKind::Other), m_table))
{
    m_search->setObjectName("vocabularySearch");
    m_search->setAccessibleName(tr("Search the vocabulary"));
    m_search->setPlaceholderText(tr("Search for text or an id"));
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(320);
    m_count->setObjectName("vocabularyCount");
    styleTable(m_table, tr("Vocabulary"), "vocabulary");
    m_table->setModel(m_model);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    QHeaderView* header = m_table->horizontalHeader();
    header->setDefaultSectionSize(130);
    for (const auto column : {VocabularyColumn::Text, VocabularyColumn::Piece})
        header->setSectionResizeMode(static_cast<int>(column), QHeaderView::Stretch);
    header->setSortIndicatorShown(true);
    header->setSortIndicator(static_cast<int>(VocabularyColumn::Id), Qt::AscendingOrder);
    setLayout(makeTabColumn({makeRow({m_search, m_count, nullptr}, 14), {m_view, 1}}));
    connect(m_search, &QLineEdit::textChanged, this, &VocabularyTab::fetchRows);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &VocabularyTab::fetchRows);
    connect(m_model, &PagedTableModel::modelReset, this, &VocabularyTab::takeRows);
    connect(m_model, &PagedTableModel::failed, this, [this](const Failure& failure) {
        m_count->clear();
        m_view->showHint(tr("The vocabulary cannot be shown"), failure.message);
    });
}

void VocabularyTab::showTokenizer(const OpenedTokenizer& tokenizer)
{
    if (tokenizer == m_tokenizer)
        return;
    m_tokenizer.reset(); // so that takeRows() ignores the empty table
    m_model->clear();
    m_count->clear();
    m_view->showContent();
    if (!tokenizer)
        return;
    m_model->setTitles(columnTitles(tokenizer->kind));
    m_tokenizer = tokenizer;
    fetchRows();
}

QStringList VocabularyTab::columnTitles(ModelKind kind)
{
    return {tr("Id"), tr("Text"), tr("Piece, as in the file"), tr("Characters"),
            kind == ModelKind::Bpe ? tr("Merge rank") : tr("Log probability")};
}

void VocabularyTab::fetchRows()
{
    if (!m_tokenizer)
        return;
    const QHeaderView* header = m_table->horizontalHeader();
    const ListVocabulary list{m_tokenizer->location,
                              m_search->text().replace("␣", " ").toStdString(),
                              static_cast<VocabularyColumn>(header->sortIndicatorSection()),
                              header->sortIndicatorOrder() == Qt::DescendingOrder};
    m_model->show([workspace = m_workspace, list,
                   kind = m_tokenizer->kind](const PageRequest& page, const Progress& progress) {
        ListVocabulary question = list;
        question.page = page;
        return rowsOf(workspace->inspect(question, progress),
                      [kind](const VocabularyEntry& entry) { return vocabularyRow(entry, kind); });
    });
}

void VocabularyTab::takeRows()
{
    if (!m_tokenizer)
        return;
    m_table->setColumnHidden(static_cast<int>(VocabularyColumn::Score),
                             m_tokenizer->kind == ModelKind::WordPiece);
    m_count->setText(
        tr("%L1 of %L2 tokens").arg(m_model->rowCount()).arg(m_tokenizer->vocabularySize));
    if (m_model->rowCount() == 0)
        m_view->showHint(tr("No token matches"), tr("Type it above to see how it is tokenized."));
    else
        m_view->showContent();
}

} // namespace lathe
