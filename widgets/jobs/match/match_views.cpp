#include "widgets/jobs/match/match_views.h"
#include "jobs/match/match_job.h"
#include "widgets/jobs/match/match_results_tab.h"
#include "widgets/jobs/match/review_tab.h"

namespace lathe {

JobViews matchViews()
{
    return {.job = MatchJob::typeName,
            .results = makeRunTab<MatchResultsTab>,
            .review = makeRunTab<ReviewTab>};
}

} // namespace lathe
