#pragma once

#include <QAction>
#include <QPushButton>
#include <QTableView>

namespace lathe {

/// What follows the best value of a comparison. A copy has that value in bold instead.
inline const QString bestMark = "  ★";

/// Actions that copy the table, as it is shown, as CSV, Markdown and LaTeX.
QList<QAction*> makeCopyActions(QTableView* table);
/// Gives the table a context menu with those actions.
void addCopyMenu(QTableView* table);
/// A button with the menu of a table that has had addCopyMenu().
QPushButton* makeCopyButton(QTableView* table);

} // namespace lathe
