#pragma once

#include "widgets/runs/run_tab.h"

namespace lathe {

/// Factories for one job type's own tabs. A job without such tabs is not listed.
struct JobViews {
    using MakeTab = RunTab* (*)(const std::shared_ptr<Workspace>&);

    std::string job;
    MakeTab results = nullptr;
    MakeTab tryIt = nullptr; ///< null for a job without a model
    MakeTab review = nullptr;
};

/// Every job's views. Defined in widgets/jobs/job_views.cpp, where a new job registers its own.
const std::vector<JobViews>& jobViews();

template <typename Tab>
RunTab* makeRunTab(const std::shared_ptr<Workspace>& workspace)
{
    return new Tab(workspace);
}

} // namespace lathe
