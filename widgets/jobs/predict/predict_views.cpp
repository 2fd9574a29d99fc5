#include "widgets/jobs/predict/predict_views.h"

#include "jobs/predict/predict_job.h"
#include "widgets/jobs/predict/predict_results_tab.h"

namespace lathe {

JobViews predictViews()
{
    return {PredictJob::typeName, makeRunTab<PredictResultsTab>};
}

} // namespace lathe
