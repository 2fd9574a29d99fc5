#include "monkey.h"

#include "widgets/workspaces/file_picker.h"

#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QPointer>
#include <QTabBar>
#include <QThreadPool>
#include <QTimer>

namespace lathe::test {
namespace {

/// Texts that the monkey types. None is an absolute path, a URL or a program.
const QStringList monkeyTexts{"",
                              "0",
                              "1",
                              "-1",
                              "3",
                              "0.5",
                              "1e999",
                              "nan",
                              "label",
                              "name_a",
                              "a, b",
                              "[",
                              "{a: ",
                              "'",
                              "<b>x</b>",
                              "=1+1",
                              "%1 &",
                              "日本語",
                              "é́😀",
                              "lr>0",
                              "null",
                              "job: corpus",
                              "seed=1,2",
                              "state:failed",
                              "bert",
                              "\t",
                              QString(300, 'x')};
const QList<Qt::Key> monkeyKeys{Qt::Key_Return, Qt::Key_Space, Qt::Key_Escape, Qt::Key_Delete,
                                Qt::Key_Down,   Qt::Key_Up,    Qt::Key_Left,   Qt::Key_Right,
                                Qt::Key_End,    Qt::Key_Home,  Qt::Key_F2,     Qt::Key_Tab};

bool takesInput(const QWidget* widget)
{
    return widget->isVisible() && widget->isEnabled() && !widget->size().isEmpty() &&
           (qobject_cast<const QAbstractButton*>(widget) != nullptr ||
            widget->focusPolicy() != Qt::NoFocus);
}

/// QTest::mouseClick() would release the button over a widget that the press has deleted.
void pressAndRelease(const QPointer<QWidget>& widget, Qt::KeyboardModifiers modifiers, QPoint point)
{
    QTest::mousePress(widget.data(), Qt::LeftButton, modifiers, point);
    if (!widget.isNull())
        QTest::mouseRelease(widget.data(), Qt::LeftButton, modifiers, point);
}

QWidget* frontWindow()
{
    QWidget* popup = QApplication::activePopupWidget();
    return popup != nullptr ? popup : QApplication::activeModalWidget();
}

} // namespace

Monkey::Monkey(Driver& driver, std::int64_t seed, std::vector<Path> droppable)
    : m_driver(driver), m_random{seed}, m_droppable(std::move(droppable))
{
}

void Monkey::play(int steps)
{
    m_stepsLeft = steps;
    m_done = false;
    QTimer::singleShot(0, [this] { step(); });
    std::ignore = QTest::qWaitFor([this] { return m_done; }, 10 * patience);
}

void Monkey::step()
{
    QWidget* front = frontWindow();
    m_done = m_stepsLeft <= 0 && front == nullptr;
    if (m_done)
        return;
    // The next step is arranged first, since a click that opens a dialog returns when it closes.
    QTimer::singleShot(1, [this] { step(); });
    // A file dialog could lead outside the test's folder.
    if (--m_stepsLeft < 0 || qobject_cast<QFileDialog*>(front) != nullptr ||
        qobject_cast<FilePicker*>(front) != nullptr || (front != nullptr && m_random.chance(0.1))) {
        front->close();
        return;
    }
    // Most actions wait for an idle window; the others arrive while its requests are in flight.
    if (m_random.chance(0.8)) {
        QThreadPool::globalInstance()->waitForDone(200);
        QCoreApplication::sendPostedEvents(QCoreApplication::instance());
    }
    act(frontWindow() != nullptr ? frontWindow() : &m_driver.window());
}

void Monkey::act(QWidget* scope)
{
    if (scope == &m_driver.window() && m_random.chance(0.08))
        return dropFiles();
    QList<QWidget*> usable = scope->findChildren<QWidget*>();
    usable.removeIf([](const QWidget* widget) {
        // A typed name must never become a host to connect to.
        const QString name = widget->objectName();
        return !takesInput(widget) || name.startsWith("rail.") || name == "workspaceMenu" ||
               name == "connectToServer";
    });
    use(usable.isEmpty() ? scope : oneOf(usable));
}

QPoint Monkey::pointIn(const QWidget* widget)
{
    return {static_cast<int>(m_random.below(std::max(1, widget->width()))),
            static_cast<int>(m_random.below(std::max(1, std::min(widget->height(), 300))))};
}

void Monkey::use(QWidget* widget)
{
    m_actions << QString("%1 %2").arg(widget->metaObject()->className(), widget->objectName());
    const auto* line = qobject_cast<QLineEdit*>(widget);
    const auto* page = qobject_cast<QPlainTextEdit*>(widget);
    if ((line != nullptr || (page != nullptr && !page->isReadOnly())) && m_random.chance(0.8)) {
        if (m_random.chance(0.7))
            QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
        QInputMethodEvent typed;
        typed.setCommitString(oneOf(monkeyTexts));
        m_actions.back() += " <- " + typed.commitString().left(20);
        QCoreApplication::sendEvent(widget, &typed);
    } else if (qobject_cast<QAbstractButton*>(widget) != nullptr) {
        pressAndRelease(widget, {}, {8, widget->height() / 2});
    } else if (m_random.chance(0.3)) {
        QTest::keyClick(widget, oneOf(monkeyKeys));
    } else {
        const auto* area = qobject_cast<QAbstractScrollArea*>(widget);
        QWidget* surface = area != nullptr ? area->viewport() : widget;
        const QPoint point = pointIn(surface);
        if (m_random.chance(0.1))
            QTest::mouseDClick(surface, Qt::LeftButton, {}, point);
        else
            pressAndRelease(surface, m_random.chance(0.2) ? Qt::ControlModifier : Qt::NoModifier,
                            point);
    }
}

void Monkey::dropFiles()
{
    std::vector<Path> paths{oneOf(m_droppable)};
    while (m_random.chance(0.3))
        paths.push_back(oneOf(m_droppable));
    for (const Path& path : paths)
        m_actions << QString("drop ") + path.filename().c_str();
    m_driver.drop(paths);
}

} // namespace lathe::test
