#include "widgets/jobs/merges/merges_views.h"
#include "jobs/merges/merges_job.h"
#include "widgets/jobs/merges/retrieval_results_tab.h"
#include "widgets/jobs/merges/try_sentence_tab.h"

namespace lathe {

JobViews mergesViews()
{
    return {MergesJob::typeName, makeRunTab<RetrievalResultsTab>, makeRunTab<TrySentenceTab>};
}

} // namespace lathe
