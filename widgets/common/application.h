#pragma once

#include <QApplication>

namespace lathe {

/// A QApplication that survives exceptions thrown by event handlers and slots.
class Application : public QApplication {
    Q_OBJECT

public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;

signals:
    /// An event handler threw before it finished. The event counts as handled.
    void handlerFailed(const QString& message);
};

} // namespace lathe
