#pragma once

#include <QDialog>
#include <QTextBrowser>

namespace lathe {

/// Shows the manual, which is built into the program.
class HelpWindow : public QDialog {
    Q_OBJECT

public:
    explicit HelpWindow(QWidget* parent);

    /// `page` is a path in the source tree, such as "docs/first-run.md#stop".
    void showPage(const QString& page);

private:
    void follow(const QUrl& link);
    /// Markdown's headings have no anchors in Qt.
    void scrollToHeading(const QString& anchor);

    QTextBrowser* m_browser;
};

} // namespace lathe
