#pragma once

#include "base/progress.h"
#include "widgets/common/background.h"
#include "widgets/common/controls.h"

#include <QProgressBar>
#include <QStackedWidget>

namespace lathe {

/// An inline message, with an optional button or the choices of a question. Hidden while empty.
class Banner : public QFrame {
public:
    /// One answer to a question.
    struct Choice {
        QString text;
        std::function<void()> action;
    };

    explicit Banner(const char* objectName);

    /// Shows a message. `role` is "note", "warning" or "error". Empty text hides the banner.
    void say(const char* role, const QString& text, const QString& button = {},
             std::function<void()> action = {});
    /// Shows a question. The choices that fit are buttons; the rest go into a menu.
    void ask(const QString& question, const std::vector<Choice>& choices);
    /// Shows a failure with choices as a question, and calls `answer` with "key=choice". Any other
    /// failure is shown as an error.
    void ask(const Failure& failure, const std::function<void(const std::string&)>& answer);
    /// Shows a task's stage with a progress bar, and a Cancel button unless `cancel` is empty.
    void showProgress(const ProgressUpdate& update, std::function<void()> cancel);
    /// Hides the banner if it shows progress; any other message stays.
    void hideProgress();
    /// Shows the progress and errors of `work`, which must live as long as the banner is in use.
    void follow(Background& work);
    QString text() const { return m_text->text(); }

private:
    void choose(std::function<void()> action);

    QLabel* m_text = makeParagraph();
    QProgressBar* m_bar = new QProgressBar;
    QPushButton* m_button = makeButton({}, "bannerButton");
    QFrame* m_choices = nullptr;
    std::function<void()> m_action;
};

/// Shows its content, or an empty state that says what is missing and what to do next.
class ContentOrHint : public QStackedWidget {
public:
    /// `buttons` appear below the hint.
    explicit ContentOrHint(QWidget* content, const std::vector<QPushButton*>& buttons = {});

    void showContent() { setCurrentIndex(1); }
    void showHint(const QString& title, const QString& advice);

private:
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_advice = makeParagraph({}, "muted");
};

} // namespace lathe
