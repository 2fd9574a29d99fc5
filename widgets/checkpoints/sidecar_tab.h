#pragma once

#include "widgets/checkpoints/artifact_tab.h"

#include <QPlainTextEdit>
#include <QTreeWidget>

namespace lathe {

/// A sidecar as a tree, beside its text.
class SidecarTab : public ArtifactTab {
    Q_OBJECT

public:
    explicit SidecarTab(std::shared_ptr<Workspace> workspace);

private:
    void load() override;

    QTreeWidget* m_tree = new QTreeWidget;
    QPlainTextEdit* m_text = makeCodeView(tr("Sidecar text"), "sidecarText");
};

} // namespace lathe
