#pragma once

#include "base/progress.h"
#include "base/wire/question.h"
#include "scheduler/worker_client.h"
#include "system/recent_values.h"

namespace lathe {

/// What the local workspace lends to a function that answers Workspace::inspect().
struct InspectionContext {
    WorkerClient& worker;
    RecentValues& recent;
    const Progress& progress;
};

using InspectionAnswerers = std::vector<Answerer<InspectionContext>>;

// One list for each workspace/api/*_questions.h.
InspectionAnswerers artifactAnswerers();
InspectionAnswerers pathAnswerers();
InspectionAnswerers runAnswerers(); ///< but for media, which CurveService answers
InspectionAnswerers tokenizerAnswerers();
InspectionAnswerers verdictAnswerers();

} // namespace lathe
