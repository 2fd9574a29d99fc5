#include "widgets/new_run/environment_button.h"

#include "options/job_paths.h"
#include "widgets/common/controls.h"
#include "workspace/api/path_questions.h"

#include <QMenu>

namespace lathe {

EnvironmentButton::EnvironmentButton(std::shared_ptr<Workspace> workspace)
    : QPushButton(tr("Choose…")), m_workspace(std::move(workspace))
{
    setObjectName("chooseEnvironment");
    connect(this, &QPushButton::clicked, this, &EnvironmentButton::search);
    connect(&m_searching, &Background::failed, this,
            [this](const Failure& failure) { offer({}, failure.message); });
}

void EnvironmentButton::search()
{
    const bool isThere = m_workspace->host().empty() || isMarkedRemote(m_project);
    m_searching.run(
        [workspace = m_workspace,
         project = isThere ? withoutRemoteMark(m_project) : ""](const Progress& progress) {
            return workspace->inspect(FindEnvironments{project}, progress);
        },
        [this](const std::vector<Path>& found) {
            offer(found,
                  found.empty() ? tr("No virtual or conda environment was found.") : QString());
        });
}

void EnvironmentButton::offer(const std::vector<Path>& environments, const QString& problem)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto asLabel = [](QString text) { return text.replace('&', "&&"); };
    if (!problem.isEmpty())
        menu->addAction(asLabel(problem))->setEnabled(false);
    for (const Path& environment : environments)
        menu->addAction(asLabel(fromStd(environment)), this,
                        [this, environment] { emit chosen(fromStd(environment)); });
    menu->addSeparator();
    menu->addAction(tr("None: use the PATH as it is"), this, [this] { emit chosen({}); });
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

} // namespace lathe
