#include "widgets/shell/help_window.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace lathe {
namespace {

/// Fits the manual's pictures, links and tables to the window.
class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser()
    {
        connect(this, &QTextBrowser::sourceChanged, this, [this] { restyle(); });
    }

    QVariant loadResource(int type, const QUrl& name) override
    {
        QVariant loaded = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return loaded;
        QImage image = QImage::fromData(loaded.toByteArray());
        return image.scaledToWidth(std::min(image.width(), 780), Qt::SmoothTransformation);
    }

private:
    static void space(const QTextBlock& block)
    {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const bool isCode = format.hasProperty(QTextFormat::BlockCodeFence);
        if (isCode) {
            format.setBackground(theme().window);
            format.setNonBreakableLines(false);
        } else if (cursor.currentTable() == nullptr) {
            format.setTopMargin(format.headingLevel() > 1     ? 22
                                : block.textList() != nullptr ? 2
                                                              : 10);
            format.setBottomMargin(block.textList() != nullptr ? 2 : 10);
        }
        cursor.setBlockFormat(format);
    }

    void restyle()
    {
        document()->setDocumentMargin(16);
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            QTextTableFormat format = frame->frameFormat().toTableFormat();
            format.setBorderCollapse(true);
            format.setBorderBrush(theme().border);
            format.setCellPadding(5);
            frame->setFrameFormat(format);
        }
        QTextCharFormat link;
        link.setForeground(theme().accent);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            space(block);
            for (const QTextLayout::FormatRange& range : block.textFormats()) {
                QTextCursor cursor(block);
                cursor.setPosition(block.position() + range.start);
                cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
                if (range.format.isAnchor())
                    cursor.mergeCharFormat(link);
            }
        }
    }
};

} // namespace

HelpWindow::HelpWindow(QWidget* parent) : QDialog(parent), m_browser(new ManualBrowser)
{
    setWindowTitle(tr("Lathe's manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(880, 660);
    m_browser->setObjectName("manual");
    m_browser->setAccessibleName(windowTitle());
    m_browser->setOpenLinks(false);
    QPushButton* back = makeButton(tr("Back"), "helpBack");
    QPushButton* contents = makeButton(tr("Contents"), "helpContents");
    QLineEdit* search = makeFilter(tr("Find on this page"), "helpSearch");
    setLayout(makeColumn({makeRow({back, contents, {search, 1}}), {m_browser, 1}}));
    layout()->setContentsMargins(12, 12, 12, 12);
    for (QPushButton* button : {back, contents})
        button->setAutoDefault(false);

    back->setEnabled(false);
    connect(m_browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(back, &QPushButton::clicked, m_browser, &QTextBrowser::backward);
    connect(contents, &QPushButton::clicked, this, [this] { showPage("README.md#manual"); });
    connect(m_browser, &QTextBrowser::anchorClicked, this, &HelpWindow::follow);
    connect(search, &QLineEdit::returnPressed, this, [this, search] {
        if (m_browser->find(search->text()))
            return;
        m_browser->moveCursor(QTextCursor::Start);
        m_browser->find(search->text());
    });
}

void HelpWindow::showPage(const QString& page)
{
    show();
    activateWindow();
    follow(QUrl("qrc:/manual/" + page));
}

void HelpWindow::follow(const QUrl& link)
{
    const QUrl target = m_browser->source().resolved(link);
    if (target.scheme() != "qrc" || !QFile::exists(":" + target.path()))
        return;
    m_browser->setSource(target.adjusted(QUrl::RemoveFragment), QTextDocument::MarkdownResource);
    scrollToHeading(target.fragment());
}

void HelpWindow::scrollToHeading(const QString& anchor)
{
    static const QRegularExpression dropped("[^\\w -]");
    const QTextDocument* document = m_browser->document();
    for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(dropped).replace(' ', '-') == anchor) {
            m_browser->moveCursor(QTextCursor::End); // which lays the whole page out
            m_browser->setTextCursor(QTextCursor(block));
            m_browser->verticalScrollBar()->setValue(
                static_cast<int>(document->documentLayout()->blockBoundingRect(block).top()));
        }
    }
}

} // namespace lathe
