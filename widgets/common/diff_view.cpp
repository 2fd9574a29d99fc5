#include "widgets/common/diff_view.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QEvent>
#include <QSyntaxHighlighter>

namespace lathe {
namespace {

class DiffHighlighter : public QSyntaxHighlighter {
public:
    explicit DiffHighlighter(QPlainTextEdit* view) : QSyntaxHighlighter(view->document())
    {
        view->installEventFilter(this);
    }

protected:
    void highlightBlock(const QString& line) override
    {
        QTextCharFormat format;
        if (line.startsWith("--- ") || line.startsWith("+++ "))
            format.setFontWeight(QFont::Bold);
        else if (line.startsWith('+') || line.startsWith('-'))
            format.setForeground(line.startsWith('+') ? theme().good : theme().bad);
        else if (!line.startsWith(' '))
            format.setForeground(theme().muted);
        setFormat(0, static_cast<int>(line.size()), format);
    }

    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::PaletteChange)
            rehighlight();
        return false;
    }
};

} // namespace

QPlainTextEdit* makeDiffView(const QString& accessibleName, const char* objectName)
{
    QPlainTextEdit* view = makeCodeView(accessibleName, objectName);
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    new DiffHighlighter(view);
    return view;
}

} // namespace lathe
