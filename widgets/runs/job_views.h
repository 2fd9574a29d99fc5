#pragma once

#include "widgets/runs/run_tab.h"

namespace lathe {

/// The tabs that show the runs of one job. A job that has none is not listed.
struct JobViews {
    using MakeTab = RunTab* (*)(const std::shared_ptr<Workspace>&);

    std::string job;
    MakeTab results = nullptr;
    MakeTab tryIt = nullptr; ///< null for a job without a model
};

/// Defined in widgets/jobs/job_views.cpp, which lists one for each job's folder.
const std::vector<JobViews>& jobViews();

template <typename Tab>
RunTab* makeRunTab(const std::shared_ptr<Workspace>& workspace)
{
    return new Tab(workspace);
}

} // namespace lathe
