#include "widgets/workspaces/prompt_dialog.h"

#include <QTimer>

namespace lathe {

PromptDialog::PromptDialog(std::shared_ptr<PendingPrompt> prompt, QWidget* parent)
    : QDialog(parent), m_pending(std::move(prompt))
{
    using Kind = SshPrompt::Kind;
    const Kind kind = m_pending->prompt.kind;
    setObjectName("promptDialog");
    setWindowTitle((kind == Kind::HostKey ? tr("Trust %1?") : tr("Log in to %1"))
                       .arg(fromStd(m_pending->address.host)));
    setAttribute(Qt::WA_DeleteOnClose);
    setModal(true);
    QLabel* text = makeParagraph(fromStd(m_pending->prompt.text).trimmed().left(2000));
    text->setObjectName("promptText");
    text->setMinimumWidth(kind == Kind::HostKey ? 600 : 420);
    m_secret->setEchoMode(QLineEdit::Password);
    QLabel* advice = makeParagraph(kind == Kind::HostKey
                                       ? tr("Trust it only if this is the fingerprint that the "
                                            "server's administrator gave you.")
                                       : tr("The answer goes to ssh. Lathe does not store it."),
                                   "muted");
    setLayout(
        makeColumn({makeLabel(windowTitle(), "title"), text, m_secret, advice, makeButtons()}, 12));
    layout()->setContentsMargins(20, 16, 20, 16);
    m_secret->setVisible(kind == Kind::Secret);
    advice->setVisible(kind == Kind::Secret || kind == Kind::HostKey);
    fitHeightToContent(this);

    auto* watch = new QTimer(this);
    connect(watch, &QTimer::timeout, this, [this] {
        if (m_pending && m_pending->waiter.expired())
            reject();
    });
    watch->start(100);
}

QLayout* PromptDialog::makeButtons()
{
    using Kind = SshPrompt::Kind;
    const Kind kind = m_pending->prompt.kind;
    QPushButton* decline =
        makeButton(kind == Kind::Notice ? tr("Close") : tr("Cancel"), "promptDecline");
    connect(decline, &QPushButton::clicked, this, &QDialog::reject);
    QBoxLayout* row = makeRow({nullptr, decline});
    if (kind == Kind::Notice)
        return row;
    QPushButton* agree = makeButton(
        kind == Kind::HostKey ? tr("Trust and connect") : tr("Continue"), "promptAgree", "primary");
    connect(agree, &QPushButton::clicked, this, &QDialog::accept);
    row->addWidget(agree);
    // The dialog may open while the user types elsewhere, so a stray Enter must agree to nothing.
    (kind == Kind::Secret ? agree : decline)->setDefault(true);
    return row;
}

void PromptDialog::done(int result)
{
    if (const auto pending = std::exchange(m_pending, nullptr)) {
        const SshPrompt::Kind kind = pending->prompt.kind;
        if (result == Accepted)
            pending->answer.set_value(
                kind == SshPrompt::Kind::Secret ? m_secret->text().toStdString() : "yes");
        else
            pending->answer.set_value(std::nullopt);
    }
    m_secret->clear();
    QDialog::done(result);
}

} // namespace lathe
