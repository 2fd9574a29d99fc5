#include "widgets/runs/correction_bar.h"

#include "widgets/common/theme.h"
#include "workspace/api/given_paths.h"

#include <QStyledItemDelegate>

namespace lathe {
namespace {

/// Shows a row's corrected label in place of what the cell says.
class CorrectedLabelDelegate : public QStyledItemDelegate {
public:
    explicit CorrectedLabelDelegate(CorrectionBar* bar) : QStyledItemDelegate(bar), m_bar(bar) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const QString title = m_bar->correctedTitle(index.siblingAtColumn(0).data().toLongLong());
        if (title.isEmpty() || option->text.isEmpty())
            return;
        option->text = "→ " + title;
        for (const auto role : {QPalette::Text, QPalette::HighlightedText})
            option->palette.setColor(role, theme().good);
    }

private:
    CorrectionBar* m_bar;
};

} // namespace

CorrectionBar::CorrectionBar(std::shared_ptr<Workspace> workspace, QTableView* errors,
                             int labelColumn)
    : m_workspace(std::move(workspace)), m_errors(errors)
{
    errors->setItemDelegateForColumn(labelColumn, new CorrectedLabelDelegate(this));
    m_label->setObjectName("correctLabel");
    m_label->setAccessibleName(tr("Correct label"));
    m_label->setPlaceholderText(tr("Select a row"));
    m_label->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_label->setMinimumContentsLength(12);
    m_accept->setShortcut(Qt::Key_Y);
    m_accept->setToolTip(tr("Take the prediction as the label, and go to the next row (Y)"));
    setLayout(makeColumn({m_banner, makeRow({makeLabel(tr("Correct label"), "muted"), m_label,
                                             m_accept, nullptr, m_retrain})},
                         6));
    m_banner->follow(m_work);

    connect(errors->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &CorrectionBar::showSelection);
    connect(errors->model(), &QAbstractItemModel::modelReset, this, &CorrectionBar::showSelection);
    connect(errors->model(), &QAbstractItemModel::dataChanged, this, &CorrectionBar::showSelection);
    connect(m_label, &QComboBox::activated, this, &CorrectionBar::correct);
    connect(m_accept, &QPushButton::clicked, this, [this] {
        correct(static_cast<int>(selectedCell(m_errors->model()->columnCount() + 1)));
        m_errors->selectRow(m_errors->currentIndex().row() + 1);
    });
    connect(m_retrain, &QPushButton::clicked, this, &CorrectionBar::retrain);
    connect(&m_work, &Background::ended, this, [this] { m_retrain->setEnabled(true); });
    take({});
}

void CorrectionBar::showSplit(const std::string& run, const std::string& split,
                              std::vector<std::string> classes, const QStringList& titles)
{
    m_run = run;
    m_split = split;
    m_classes = std::move(classes);
    m_label->clear();
    m_label->addItems(titles);
    m_banner->hide();
    take({});
    m_work.append(
        [workspace = m_workspace, run, split](const Progress& progress) {
            return workspace->ask(run, ListCorrections{split}, progress);
        },
        [this, run, split](const NewCorrections& corrections) {
            if (run == m_run && split == m_split)
                take(corrections);
        });
}

QString CorrectionBar::correctedTitle(std::int64_t row) const
{
    const auto found = m_corrections.labels.find(row);
    return found == m_corrections.labels.end()
               ? QString()
               : m_label->itemText(static_cast<int>(std::ranges::find(m_classes, found->second) -
                                                    m_classes.begin()));
}

std::int64_t CorrectionBar::selectedCell(int column) const
{
    const QModelIndex selected = m_errors->selectionModel()->selectedRows().value(0);
    const QString cell =
        selected.isValid()
            ? static_cast<PagedTableModel*>(m_errors->model())->cell(selected.row(), column)
            : QString();
    return cell.isEmpty() ? -1 : cell.toLongLong();
}

void CorrectionBar::showSelection()
{
    const std::int64_t row = selectedCell(0);
    m_label->setEnabled(row >= 0);
    m_accept->setEnabled(row >= 0);
    const QString corrected = correctedTitle(row);
    m_label->setCurrentIndex(corrected.isEmpty()
                                 ? static_cast<int>(selectedCell(m_errors->model()->columnCount()))
                                 : m_label->findText(corrected));
}

void CorrectionBar::correct(int label)
{
    const std::int64_t row = selectedCell(0);
    if (row < 0)
        return;
    const CorrectLabel question{m_split, row,
                                m_classes.at(selectedCell(m_errors->model()->columnCount())),
                                m_classes.at(label)};
    m_work.append([workspace = m_workspace, run = m_run, question](
                      const Progress& progress) { return workspace->ask(run, question, progress); },
                  [this, run = m_run, split = m_split](const NewCorrections& corrections) {
                      if (run == m_run && split == m_split)
                          take(corrections);
                  });
}

void CorrectionBar::take(const NewCorrections& corrections)
{
    m_corrections = corrections;
    m_retrain->setText(
        tr("Retrain with %1").arg(translated(countOf(corrections.count, "correction"))));
    m_retrain->setToolTip(plainTooltip(
        tr("They are in %1. Your data stays as it is.").arg(fromStd(corrections.file))));
    m_retrain->setVisible(corrections.count > 0);
    m_errors->viewport()->update();
    showSelection();
}

void CorrectionBar::retrain()
{
    m_retrain->setEnabled(false);
    m_work.append(
        [workspace = m_workspace, run = m_run](const Progress& progress) {
            return workspace->launch(workspace->ask(run, JobWithCorrections{}, progress), {},
                                     progress);
        },
        [this](const RunSummary& run) { emit launched(run.id); });
}

} // namespace lathe
