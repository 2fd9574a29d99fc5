#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/workspace_list.h"

namespace lathe {

/// Says which of the servers in use are out of touch, since when and why, and offers Retry.
class LinkBanner : public Banner {
    Q_OBJECT

public:
    explicit LinkBanner(WorkspaceList* workspaces);

private:
    void refresh();
    static QString describe(OpenWorkspace& workspace, const LinkStatus& status);

    WorkspaceList* m_workspaces;
};

} // namespace lathe
