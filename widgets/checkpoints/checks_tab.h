#pragma once

#include "widgets/checkpoints/artifact_tab.h"
#include "widgets/checkpoints/nla_form.h"
#include "widgets/common/value_table.h"

namespace lathe {

/// Verifies an artifact, and shows each check with its stored and its live value.
class ChecksTab : public ArtifactTab {
    Q_OBJECT

public:
    explicit ChecksTab(std::shared_ptr<Workspace> workspace);

signals:
    void sidecarWritten(const std::string& folder);

private:
    void load() override;
    void showChecks(const Checks& checks);
    void writeSidecar();

    NlaForm* m_form = new NlaForm(*m_workspace);
    QLabel* m_verdict = makeParagraph();
    QPushButton* m_write = makeButton(tr("Write a model's sidecar…"), "writeSidecar");
    ValueTable* m_table = new ValueTable(tr("Checks"), "checks", {2, 3});
    Background m_writing;
};

} // namespace lathe
