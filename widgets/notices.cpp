#include "widgets/notices.h"

#include "base/numbers.h"

namespace lathe {

Banner::Banner(const char* objectName)
{
    setObjectName(objectName);
    setLayout(makeRow({{m_text, 1}, m_bar, m_button}, 12));
    layout()->setContentsMargins(12, 8, 8, 8);
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(160);
    connect(m_button, &QPushButton::clicked, this, [this] {
        const auto action = m_action; // it may replace itself
        hide();
        action();
    });
    hide();
}

void Banner::say(const char* role, const QString& text, const QString& button,
                 std::function<void()> action)
{
    setRole(this, role);
    m_text->setText(text);
    m_bar->hide();
    m_button->setText(button);
    m_button->setVisible(!button.isEmpty());
    m_action = action ? std::move(action) : [] {};
    setVisible(!text.isEmpty());
}

void Banner::showProgress(const ProgressUpdate& update, std::function<void()> cancel)
{
    QString text = fromCore(update.stage);
    if (update.unit == ProgressUpdate::Unit::Bytes && update.total > 0)
        text =
            QObject::tr("%1: %2 of %3")
                .arg(text, fromStd(formatBytes(update.done)), fromStd(formatBytes(update.total)));
    say("note", text, QObject::tr("Cancel"), std::move(cancel));
    m_bar->setRange(0, update.total > 0 ? 1000 : 0);
    m_bar->setValue(update.total > 0 ? static_cast<int>(update.done * 1000 / update.total) : 0);
    m_bar->show();
}

void Banner::hideProgress()
{
    if (!m_bar->isHidden())
        hide();
}

void Banner::follow(Background& work)
{
    connect(&work, &Background::progressed, this, [this, &work](const ProgressUpdate& update) {
        showProgress(update, [&work] { work.cancel(); });
    });
    connect(&work, &Background::failed, this, [this](const Failure& failure) {
        say("error", failure.message, QObject::tr("Dismiss"));
    });
}

ContentOrHint::ContentOrHint(QWidget* content, const std::vector<QPushButton*>& buttons)
{
    m_title->setAlignment(Qt::AlignCenter);
    m_advice->setAlignment(Qt::AlignCenter);
    m_advice->setObjectName("advice");
    QBoxLayout* actions = makeRow({nullptr, nullptr});
    for (QPushButton* button : buttons)
        actions->insertWidget(actions->count() - 1, button);
    addWidget(makeFrame(makeColumn(
        {nullptr, m_title, makeRow({nullptr, {m_advice, 3}, nullptr}), actions, nullptr}, 12)));
    addWidget(content);
}

void ContentOrHint::showHint(const QString& title, const QString& advice)
{
    m_title->setText(title);
    m_advice->setText(advice);
    setCurrentIndex(0);
}

} // namespace lathe
