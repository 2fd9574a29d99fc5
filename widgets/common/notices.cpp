#include "widgets/common/notices.h"

#include "base/numbers.h"

#include <QMenu>

namespace lathe {
namespace {

constexpr int choiceButtonsWidth = 900;
constexpr int choiceTextWidth = 300;

} // namespace

Banner::Banner(const char* objectName)
{
    setObjectName(objectName);
    setLayout(makeColumn({makeRow({{m_text, 1}, m_bar, m_button}, 12)}));
    layout()->setContentsMargins(12, 8, 8, 8);
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(160);
    m_button->setAutoDefault(false);
    connect(m_button, &QPushButton::clicked, this, [this] { choose(m_action); });
    hide();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): an action may replace its own original.
void Banner::choose(std::function<void()> action)
{
    hide();
    action();
}

void Banner::say(const char* role, const QString& text, const QString& button,
                 std::function<void()> action)
{
    if (QFrame* old = std::exchange(m_choices, nullptr)) {
        old->hide();
        old->deleteLater(); // we may be inside the click handler of one of its buttons
    }
    setRole(this, role);
    m_text->setText(text);
    m_bar->hide();
    m_button->setText(button);
    m_button->setVisible(!button.isEmpty());
    m_action = action ? std::move(action) : [] {};
    setVisible(!text.isEmpty());
}

void Banner::ask(const QString& question, const std::vector<Choice>& choices)
{
    say("note", question);
    QBoxLayout* row = makeRow({}, 6);
    QMenu* others = nullptr;
    int room = choiceButtonsWidth;
    for (const Choice& choice : choices) {
        const QString text = fontMetrics().elidedText(choice.text, Qt::ElideRight, choiceTextWidth);
        const QString label = QString(text).replace('&', "&&"); // a single & marks a shortcut
        const auto act = [this, action = choice.action] { choose(action); };
        room -= fontMetrics().horizontalAdvance(text) + 36;
        if (room >= 0) {
            QPushButton* button = makeButton(label, "choice");
            button->setToolTip(plainTooltip(choice.text));
            connect(button, &QPushButton::clicked, this, act);
            row->addWidget(button);
            continue;
        }
        if (others == nullptr) {
            QPushButton* more = makeButton(QObject::tr("More"), "moreChoices");
            more->setMenu(others = new QMenu(more));
            row->addWidget(more);
        }
        others->addAction(label, this, act);
    }
    row->addStretch();
    layout()->addWidget(m_choices = makeFrame(row));
    m_choices->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void Banner::ask(const Failure& failure, const std::function<void(const std::string&)>& answer)
{
    if (failure.choices.empty())
        return say("error", failure.message, QObject::tr("Dismiss"));
    std::vector<Choice> choices;
    choices.reserve(failure.choices.size());
    // Choices of the form FILE:VALUE differ in their values alone, so the buttons show those.
    const std::string& first = failure.choices.front();
    std::string file = first.substr(0, first.rfind(':') + 1);
    if (!std::ranges::all_of(failure.choices, [&](const auto& c) { return c.starts_with(file); }))
        file.clear();
    for (const std::string& choice : failure.choices)
        choices.push_back({fromStd(choice.substr(file.size())),
                           [answer, setting = failure.key + "=" + choice] { answer(setting); }});
    ask(failure.message, choices);
}

void Banner::showProgress(const ProgressUpdate& update, std::function<void()> cancel)
{
    QString text = translated(update.stage);
    if (update.unit == ProgressUpdate::Unit::Bytes && update.total > 0)
        text =
            QObject::tr("%1: %2 of %3")
                .arg(text, fromStd(formatBytes(update.done)), fromStd(formatBytes(update.total)));
    const QString button = cancel ? QObject::tr("Cancel") : QString();
    say("note", text, button, std::move(cancel));
    m_bar->setRange(0, update.total > 0 ? 1000 : 0);
    const double fraction = static_cast<double>(update.done) / static_cast<double>(update.total);
    m_bar->setValue(update.total > 0 ? qRound(1000 * std::clamp(fraction, 0.0, 1.0)) : 0);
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
    connect(&work, &Background::ended, this, &Banner::hideProgress);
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
