#include "widgets/new_run/stored_draft.h"

#include "options/command_secrets.h"
#include "widgets/common/controls.h"
#include "widgets/common/workspace_list.h"

#include <QSettings>

namespace lathe {

void StoredDraft::write(const Workspace& workspace) const
{
    Json values = job.givenValues();
    if (job.type().runsUserProgram) {
        values.emplace("command", Json::array()); // parameters may be typed before it
        values = maskedOptions(values);
    }
    QSettings().setValue(workspaceSettingKey(workspace, "newRun", "draft"),
                         fromStd(dumpJson({{"job", job.type().name},
                                           {"values", values},
                                           {"base", resolvePath(base, ".").string()}},
                                          -1)));
}

std::optional<StoredDraft> StoredDraft::read(const Workspace& workspace)
try {
    const Json stored = Json::parse(QSettings()
                                        .value(workspaceSettingKey(workspace, "newRun", "draft"))
                                        .toString()
                                        .toStdString());
    StoredDraft draft{Job(jobType(stored.at("job"))), stored.at("base").get<std::string>()};
    for (const auto& [key, value] : stored.at("values").items())
        draft.job.set(key, value, draft.base);
    return draft;
} catch (const std::exception&) {
    return std::nullopt;
}

} // namespace lathe
