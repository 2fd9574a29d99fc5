#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/workspace_list.h"

#include <QDialog>

namespace lathe {

/// Shows a prompt of ssh, and passes the answer on without keeping it. It closes, and deletes
/// itself, when ssh no longer waits.
class PromptDialog : public QDialog {
    Q_OBJECT

public:
    PromptDialog(std::shared_ptr<PendingPrompt> prompt, QWidget* parent);

    void done(int result) override;

private:
    QLayout* makeButtons();

    std::shared_ptr<PendingPrompt> m_pending; ///< null once it has been answered
    QLineEdit* m_secret = makeLine(tr("Answer"), "promptSecret", {});
};

} // namespace lathe
