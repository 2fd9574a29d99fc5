#include "widgets/common/controls.h"

#include "widgets/common/theme.h"

#include <QEvent>
#include <QFileDialog>
#include <QHeaderView>
#include <QSettings>
#include <QStyle>
#include <QStylePainter>

namespace lathe {
namespace {

QBoxLayout* makeBox(QBoxLayout::Direction direction, std::initializer_list<BoxItem> items,
                    int spacing)
{
    auto* box = new QBoxLayout(direction);
    box->setContentsMargins({});
    box->setSpacing(spacing);
    for (const BoxItem& item : items) {
        if (item.widget != nullptr)
            box->addWidget(item.widget, item.stretch);
        else if (item.layout != nullptr)
            box->addLayout(item.layout, item.stretch);
        else
            box->addStretch(item.stretch);
    }
    return box;
}

/// Qt gives a window the height of its text at some other width than the window's own.
class HeightFitter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        auto* dialog = static_cast<QWidget*>(watched);
        if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show)
            dialog->setFixedHeight(dialog->heightForWidth(dialog->width()));
        return false;
    }
};

} // namespace

QString plainTooltip(const QString& text)
{
    return Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

void setRole(QWidget* widget, const char* role)
{
    if (widget->property("role") == role)
        return;
    widget->setProperty("role", role);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QLabel* makeLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role)
{
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(40); // a long path must not widen the window
    return label;
}

QPushButton* makeButton(const QString& text, const char* objectName, const char* role)
{
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    setRole(button, role);
    return button;
}

QToolButton* makeMenuButton(const QString& accessibleName, QMenu* menu)
{
    auto* button = new QToolButton;
    button->setIcon(iconNamed("more"));
    button->setAccessibleName(accessibleName);
    button->setToolTip(accessibleName);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    return button;
}

QPlainTextEdit* makeCodeView(const QString& accessibleName, const char* objectName)
{
    auto* view = new QPlainTextEdit;
    QFont font({"Noto Sans Mono", "DejaVu Sans Mono", "Noto Sans Mono CJK JP", "monospace"});
    font.setPixelSize(12);
    view->setFont(font);
    view->setReadOnly(true);
    view->setTabChangesFocus(true);
    view->setAccessibleName(accessibleName);
    view->setObjectName(objectName);
    return view;
}

QLineEdit* makeLine(const QString& accessibleName, const char* objectName,
                    const QString& placeholder)
{
    auto* line = new QLineEdit;
    line->setAccessibleName(accessibleName);
    line->setObjectName(objectName);
    line->setPlaceholderText(placeholder);
    return line;
}

QLineEdit* makeFilter(const QString& placeholder, const char* objectName)
{
    QLineEdit* line = makeLine(placeholder, objectName, placeholder);
    line->setClearButtonEnabled(true);
    return line;
}

std::string textOf(const QLineEdit* line)
{
    return line->text().trimmed().toStdString();
}

QWidget* belowTabs(QWidget* content)
{
    auto* frame = new QFrame;
    frame->setLayout(makeTabColumn({content}));
    return frame;
}

QLayout* makeSplitPage(QSplitter* splitter, const QList<int>& sizes, const QString& key)
{
    splitter->setHandleWidth(16);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes(sizes);
    splitter->restoreState(QSettings().value(key).toByteArray());
    QObject::connect(splitter, &QSplitter::splitterMoved,
                     [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
    QLayout* page = makeColumn({splitter});
    page->setContentsMargins(16, 12, 16, 10);
    return page;
}

QString askForFile(QWidget* parent, const QString& title, const QString& suffixes)
{
    QFileDialog dialog(parent, title, {}, "*." + suffixes.split(' ').join(";;*."));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffixes.section(' ', 0, 0));
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter.sliced(2)); });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

void fitHeightToContent(QWidget* dialog)
{
    dialog->installEventFilter(new HeightFitter(dialog));
}

QFont smallFont(QFont font)
{
    font.setPixelSize(11);
    return font;
}

QScrollArea* makeScrollArea(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void styleTable(QTableView* table, const QString& accessibleName, const char* objectName)
{
    table->setAccessibleName(accessibleName);
    table->setObjectName(objectName);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(26);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
}

void fillRow(QTableWidget* table, int row, const QStringList& cells)
{
    for (int column = 0; column < cells.size(); ++column) {
        auto* item = new QTableWidgetItem(cells[column].left(1000));
        item->setToolTip(plainTooltip(item->text()));
        table->setItem(row, column, item);
    }
}

QBoxLayout* makeRow(std::initializer_list<BoxItem> items, int spacing)
{
    return makeBox(QBoxLayout::LeftToRight, items, spacing);
}

QBoxLayout* makeColumn(std::initializer_list<BoxItem> items, int spacing)
{
    return makeBox(QBoxLayout::TopToBottom, items, spacing);
}

QBoxLayout* makeTabColumn(std::initializer_list<BoxItem> items)
{
    QBoxLayout* column = makeColumn(items);
    column->setContentsMargins(0, 8, 0, 0);
    return column;
}

QFrame* makeFrame(QLayout* content, const char* role, int padding)
{
    auto* frame = new QFrame;
    setRole(frame, role);
    content->setContentsMargins(padding, padding, padding, padding);
    frame->setLayout(content);
    return frame;
}

ElidedLabel::ElidedLabel(const char* role)
{
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setRole(this, role);
}

void ElidedLabel::paintEvent(QPaintEvent*)
{
    QStylePainter(this).drawItemText(
        rect(), static_cast<int>(alignment()) | Qt::TextSingleLine, palette(), true,
        fontMetrics().elidedText(text(), Qt::ElideRight, width()), foregroundRole());
}

} // namespace lathe
