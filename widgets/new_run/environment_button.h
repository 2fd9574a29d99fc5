#pragma once

#include "widgets/common/background.h"
#include "workspace/api/workspace.h"

#include <QPushButton>

namespace lathe {

/// A button that looks for Python environments on the workspace's machine, and offers them in a
/// menu.
class EnvironmentButton : public QPushButton {
    Q_OBJECT

public:
    explicit EnvironmentButton(std::shared_ptr<Workspace> workspace);

    /// The job's working directory, as the user gave it. Its own environments come first.
    void setProject(const std::string& directory) { m_project = directory; }

signals:
    /// `folder` is "" for no environment.
    void chosen(const QString& folder);

private:
    void search();
    void offer(const std::vector<Path>& environments, const QString& problem);

    std::shared_ptr<Workspace> m_workspace;
    std::string m_project;
    Background m_searching;
};

} // namespace lathe
