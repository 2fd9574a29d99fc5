#include "widgets/runs/run_dialogs.h"

#include "base/strings.h"
#include "widgets/common/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSet>

namespace lathe {
namespace {

/// Adds OK and Cancel to the dialog, runs it, and returns whether it was accepted.
bool isAccepted(QDialog& dialog, const QString& title)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setObjectName("accept");
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.layout()->addWidget(buttons);
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(440);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace

std::optional<LabelChange> RunDialogs::askForLabels(QWidget* parent,
                                                    const std::vector<RunSummary>& runs)
{
    const RunLabels& first = runs.front().labels;
    std::vector<std::string> shared = first.tags;
    for (const RunSummary& run : runs)
        std::erase_if(shared, [&](const std::string& tag) {
            return std::ranges::count(run.labels.tags, tag) == 0;
        });
    QDialog dialog(parent);
    auto* form = new QFormLayout(&dialog);
    QLineEdit* name = nullptr;
    QPlainTextEdit* note = nullptr;
    QLineEdit* tags = makeLine(tr("Tags"), "labelTags", tr("comma-separated"));
    tags->setText(fromStd(joined(shared, ", ")));
    if (runs.size() == 1) {
        form->addRow(tr("Name"), name = makeLine(tr("Name"), "labelName", {}));
        name->setText(fromStd(first.name));
        name->selectAll();
    }
    form->addRow(tr("Tags"), tags);
    if (runs.size() == 1) {
        form->addRow(tr("Note"), note = new QPlainTextEdit(fromStd(first.note)));
        note->setObjectName("labelNote");
        note->setTabChangesFocus(true);
    }
    if (!isAccepted(dialog, runs.size() == 1
                                ? tr("Name, tags and note")
                                : tr("Tags of %n runs", nullptr, static_cast<int>(runs.size()))))
        return std::nullopt;
    LabelChange change{.removedTags = shared};
    for (const QString& tag : tags->text().split(',')) {
        if (!tag.trimmed().isEmpty())
            change.addedTags.push_back(tag.toStdString());
    }
    if (runs.size() == 1)
        std::tie(change.name, change.note) =
            std::pair(name->text().toStdString(), note->toPlainText().toStdString());
    return change;
}

std::optional<QStringList> RunDialogs::askForChoices(QWidget* parent, const QString& title,
                                                     const QStringList& offered,
                                                     const QStringList& chosen)
{
    QDialog dialog(parent);
    QLineEdit* filter = makeFilter(tr("Search"), "choiceFilter");
    auto* list = new QListWidget;
    list->setObjectName("choices");
    list->setAccessibleName(title);
    list->setUniformItemSizes(true);
    list->setMinimumHeight(320);
    QStringList all = chosen + offered;
    all.removeDuplicates();
    for (const QString& text : all)
        (new QListWidgetItem(text, list))
            ->setCheckState(chosen.contains(text) ? Qt::Checked : Qt::Unchecked);
    dialog.setLayout(makeColumn({filter, list}));
    dialog.layout()->setContentsMargins(12, 12, 12, 12);
    QObject::connect(filter, &QLineEdit::textChanged, list, [list](const QString& text) {
        for (int row = 0; row < list->count(); ++row)
            list->setRowHidden(row, !list->item(row)->text().contains(text, Qt::CaseInsensitive));
    });
    if (!isAccepted(dialog, title))
        return std::nullopt;
    QStringList ticked;
    for (int row = 0; row < list->count(); ++row) {
        if (list->item(row)->checkState() == Qt::Checked)
            ticked << list->item(row)->text();
    }
    return ticked;
}

} // namespace lathe
