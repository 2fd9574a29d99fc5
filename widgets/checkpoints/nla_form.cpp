#include "widgets/checkpoints/nla_form.h"

#include "options/job_paths.h"
#include "widgets/workspaces/file_picker.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QPushButton>

namespace lathe {

NlaForm::NlaForm(const Workspace& workspace)
{
    m_role->addItem(tr("Any role"), "");
    m_role->addItem(tr("Actor"), "actor");
    m_role->addItem(tr("Critic"), "critic");
    m_role->setObjectName("nlaRole");
    m_role->setAccessibleName(tr("Role"));
    m_rollouts->setObjectName("nlaRollouts");
    m_cacheOff->setObjectName("nlaCacheOff");
    m_cacheOff->setEnabled(false);
    m_scale->setFixedWidth(120);
    const auto label = [](const QLineEdit* line) {
        return makeLabel(line->accessibleName(), "muted");
    };
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(label(m_tokenizer), 0, 0);
    grid->addLayout(makeRow({{m_tokenizer, 1}, label(m_data), {m_data, 1}}), 0, 1);
    grid->addWidget(label(m_scale), 1, 0);
    grid->addLayout(makeRow({m_scale, m_role, m_rollouts, m_cacheOff, nullptr}, 12), 1, 1);
    for (QLineEdit* line : {m_tokenizer, m_data, m_scale}) {
        connect(line, &QLineEdit::returnPressed, this, &NlaForm::changed);
        // A path that is left half typed for another window must not be uploaded.
        connect(line, &QLineEdit::editingFinished, this,
                [this, line, isLocal = workspace.host().empty()] {
                    if (!line->hasFocus() && (isLocal || isActiveWindow()))
                        emit changed();
                });
    }
    connect(m_role, &QComboBox::currentIndexChanged, this, &NlaForm::changed);
    connect(m_rollouts, &QCheckBox::toggled, m_cacheOff, &QWidget::setEnabled);
    for (QCheckBox* box : {m_rollouts, m_cacheOff})
        connect(box, &QCheckBox::toggled, this, &NlaForm::changed);
}

NlaRequest NlaForm::request() const
{
    return {.promptData = textOf(m_data),
            .tokenizer = textOf(m_tokenizer),
            .injectionScale = textOf(m_scale),
            .role = m_role->currentData().toString().toStdString(),
            .rollouts = m_rollouts->isChecked(),
            .prefixCacheOff = m_cacheOff->isChecked()};
}

std::optional<std::pair<Path, NlaLineage>>
askForLineage(QWidget* parent, const std::shared_ptr<Workspace>& workspace)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(NlaForm::tr("Write a model's sidecar"));
    dialog.setMinimumWidth(520);
    const QString inherited = NlaForm::tr("same as this sidecar");
    QLineEdit* folder = makeLine(NlaForm::tr("Model folder"), "lineageFolder", {});
    QLineEdit* stage =
        makeLine(NlaForm::tr("Stage"), "lineageStage", NlaForm::tr("such as sft or rl"));
    QLineEdit* base = makeLine(NlaForm::tr("Base checkpoint"), "lineageBase", inherited);
    QLineEdit* author = makeLine(NlaForm::tr("Created by"), "lineageAuthor", "Lathe");
    QPushButton* browse = makeButton(NlaForm::tr("Browse…"), "lineageBrowse");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QPushButton* save = buttons->button(QDialogButtonBox::Save);
    save->setObjectName("lineageSave");
    save->setEnabled(false);
    auto* form = new QFormLayout(&dialog);
    form->addRow(folder->accessibleName(), makeRow({{folder, 1}, browse}));
    for (QLineEdit* line : {stage, base, author})
        form->addRow(line->accessibleName(), line);
    form->addRow(buttons);
    QObject::connect(folder, &QLineEdit::textChanged, save,
                     [=] { save->setEnabled(!textOf(folder).empty()); });
    QObject::connect(browse, &QPushButton::clicked, folder, [=] {
        const std::string path =
            askForPath(folder, workspace,
                       {PathRequest::Kind::Folder, folder->accessibleName(), textOf(folder)});
        if (!path.empty())
            folder->setText(fromStd(path));
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return std::pair(givenPath(textOf(folder), "."), NlaLineage{.stage = textOf(stage),
                                                                .baseCheckpoint = textOf(base),
                                                                .createdBy = textOf(author)});
}

} // namespace lathe
