#include "widgets/common/table_copy.h"

#include "compare/table_text.h"
#include "widgets/common/controls.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>

namespace lathe {
namespace {

std::vector<std::vector<TextCell>> shownCellsOf(const QTableView& table)
{
    const QAbstractItemModel& model = *table.model();
    std::vector<std::vector<TextCell>> rows(model.rowCount() + 1);
    for (int row = -1; row < model.rowCount(); ++row) {
        const auto add = [&](const QVariant& value) {
            const QString text = value.toString();
            const bool isBest = text.endsWith(bestMark);
            rows[row + 1].push_back(
                {(isBest ? text.chopped(bestMark.size()) : text).toStdString(), isBest});
        };
        if (!table.verticalHeader()->isHidden())
            add(row < 0 ? QVariant() : model.headerData(row, Qt::Vertical));
        for (int column = 0; column < model.columnCount(); ++column) {
            if (!table.isColumnHidden(column))
                add(row < 0 ? model.headerData(column, Qt::Horizontal)
                            : model.index(row, column).data());
        }
    }
    return rows;
}

} // namespace

QList<QAction*> makeCopyActions(QTableView* table)
{
    QList<QAction*> actions;
    for (const auto& [name, markup] : {std::pair("CSV", TableMarkup::Csv),
                                       {"Markdown", TableMarkup::Markdown},
                                       {"LaTeX", TableMarkup::Latex}}) {
        actions << new QAction(QObject::tr("Copy table as %1").arg(name), table);
        QObject::connect(actions.back(), &QAction::triggered, table, [table, chosen = markup] {
            QGuiApplication::clipboard()->setText(
                fromStd(tableAsText(shownCellsOf(*table), chosen)));
        });
    }
    return actions;
}

void addCopyMenu(QTableView* table)
{
    table->addActions(makeCopyActions(table));
    table->setContextMenuPolicy(Qt::ActionsContextMenu);
}

QPushButton* makeCopyButton(QTableView* table)
{
    QPushButton* button = makeButton(QObject::tr("Copy table"), "copyTable");
    button->setMenu(new QMenu(button));
    button->menu()->addActions(table->actions());
    return button;
}

} // namespace lathe
