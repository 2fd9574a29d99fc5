#pragma once

#include "base/wire/question.h"
#include "runs/run_folder.h"
#include "system/recent_values.h"

namespace lathe {

/// What a workspace lends to a job that answers a question about one of its runs.
struct RunQuestionContext {
    RunFolder run;
    std::function<Json(const Json&)> askWorker; ///< a request to `lathe-worker serve`
    RecentValues& recent;
    const Progress& progress;
};

using RunAnswerers = std::vector<Answerer<RunQuestionContext>>;

} // namespace lathe
