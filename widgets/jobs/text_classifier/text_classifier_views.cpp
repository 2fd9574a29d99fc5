#include "widgets/jobs/text_classifier/text_classifier_views.h"
#include "jobs/text_classifier/text_classifier_job.h"
#include "widgets/jobs/classifier/class_results_tab.h"
#include "widgets/jobs/classifier/try_row_tab.h"

namespace lathe {

JobViews textClassifierViews()
{
    return {TextClassifierJob::typeName, makeRunTab<ClassResultsTab>, makeRunTab<TryRowTab>};
}

} // namespace lathe
