#pragma once

#include "widgets/common/background.h"
#include "widgets/common/notices.h"
#include "workspace/api/workspace.h"

namespace lathe {

/// Base of the tabs that show an artifact. Loading is deferred until the tab is visible.
class ArtifactTab : public QWidget {
    Q_OBJECT

public:
    void setArtifact(std::shared_ptr<const Artifact> artifact);

protected:
    explicit ArtifactTab(std::shared_ptr<Workspace> workspace);

    /// Lays out the tab: the banner above `content`. Call once, from the constructor.
    void setContent(QLayout* content);
    void showEvent(QShowEvent* event) override;

    /// Fills the tab from m_artifact.
    virtual void load() = 0;

    std::shared_ptr<Workspace> m_workspace;
    std::shared_ptr<const Artifact> m_artifact;
    Banner* m_banner = new Banner("artifactTabBanner"); ///< shows m_work's progress and errors
    ContentOrHint* m_view = nullptr;
    Background m_work;

private:
    bool m_loaded = true;
};

} // namespace lathe
