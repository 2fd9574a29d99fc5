#include "widgets/jobs/cross_encoder/cross_encoder_views.h"
#include "jobs/cross_encoder/cross_encoder_job.h"
#include "widgets/jobs/cross_encoder/pair_results_tab.h"
#include "widgets/jobs/cross_encoder/try_pair_tab.h"

namespace lathe {

JobViews crossEncoderViews()
{
    return {CrossEncoderJob::typeName, makeRunTab<PairResultsTab>, makeRunTab<TryPairTab>};
}

} // namespace lathe
