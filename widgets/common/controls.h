#pragma once

#include "widgets/common/language.h"
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QTableWidget>
#include <QToolButton>

// Factories for Qt's standard widgets and layouts. A `role` selects a rule in style.qss.
namespace lathe {

inline QString fromStd(const std::string& text)
{
    return QString::fromStdString(text);
}

/// Escapes text for a tooltip, which Qt would otherwise read as HTML.
QString plainTooltip(const QString& text);

void setRole(QWidget* widget, const char* role);

/// A label that shows plain text, never HTML.
QLabel* makeLabel(const QString& text = {}, const char* role = "");
/// A plain-text label that wraps and can be selected.
QLabel* makeParagraph(const QString& text = {}, const char* role = "");
QPushButton* makeButton(const QString& text, const char* objectName, const char* role = "");
QToolButton* makeMenuButton(const QString& accessibleName, QMenu* menu);
QPlainTextEdit* makeCodeView(const QString& accessibleName, const char* objectName);
QLineEdit* makeLine(const QString& accessibleName, const char* objectName,
                    const QString& placeholder);
QLineEdit* makeFilter(const QString& placeholder, const char* objectName);
/// The line's text, trimmed.
std::string textOf(const QLineEdit* line);
/// Wraps a tab's content, to leave a margin below the tab bar.
QWidget* belowTabs(QWidget* content);
/// A page layout that holds only the splitter, whose sizes are saved under the settings `key`.
QLayout* makeSplitPage(QSplitter* splitter, const QList<int>& sizes, const QString& key);
/// Shows a save dialog for a file with one of those suffixes, such as "png svg". Returns "" when
/// the user cancels.
QString askForFile(QWidget* parent, const QString& title, const QString& suffixes);
/// Keeps a dialog as high as its wrapped text needs, as that text changes.
void fitHeightToContent(QWidget* dialog);
/// `font` at the small size of axis labels and second lines.
QFont smallFont(QFont font);
QScrollArea* makeScrollArea(QWidget* content);
void styleTable(QTableView* table, const QString& accessibleName, const char* objectName);
/// Fills a table row. Each cell's text is also its tooltip.
void fillRow(QTableWidget* table, int row, const QStringList& cells);

/// An item of makeRow() or makeColumn(): a widget, a layout, or nullptr for a stretching gap.
struct BoxItem {
    BoxItem(QWidget* placed, int share = 0) : widget(placed), stretch(share) {}
    BoxItem(QLayout* placed, int share = 0) : layout(placed), stretch(share) {}
    BoxItem(std::nullptr_t) : stretch(1) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
};

QBoxLayout* makeRow(std::initializer_list<BoxItem> items, int spacing = 8);
QBoxLayout* makeColumn(std::initializer_list<BoxItem> items, int spacing = 8);
/// A column layout with a top margin, for use below a tab bar.
QBoxLayout* makeTabColumn(std::initializer_list<BoxItem> items);
QFrame* makeFrame(QLayout* content, const char* role = "", int padding = 0);

/// A label that elides long text instead of widening the window.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace lathe
