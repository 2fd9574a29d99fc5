#pragma once

#include "widgets/common/run_list_model.h"

#include <QDialog>
#include <QListWidget>

namespace lathe {

/// Finds a command or a run by some of its words, and acts on Enter.
class CommandPalette : public QDialog {
    Q_OBJECT

public:
    struct Command {
        QString title;
        QString keys; ///< its shortcut, or ""
        std::function<void()> act;
    };

    /// `runs` is null while no workspace is open.
    CommandPalette(std::vector<Command> commands, const RunListModel* runs, QWidget* parent);

signals:
    void runChosen(const std::string& id);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showMatches(const QString& text);
    void choose();

    std::vector<Command> m_commands;
    const RunListModel* m_runs;
    std::vector<std::function<void()>> m_actions; ///< one for each item of the list
    QListWidget* m_list = new QListWidget;
};

} // namespace lathe
