#include "widgets/jobs/classifier/classifier_views.h"
#include "jobs/classifier/classifier_job.h"
#include "widgets/jobs/classifier/class_results_tab.h"
#include "widgets/jobs/classifier/try_row_tab.h"

namespace lathe {

JobViews classifierViews()
{
    return {ClassifierJob::typeName, makeRunTab<ClassResultsTab>, makeRunTab<TryRowTab>};
}

} // namespace lathe
