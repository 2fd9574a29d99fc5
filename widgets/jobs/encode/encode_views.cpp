#include "widgets/jobs/encode/encode_views.h"
#include "jobs/encode/encode_job.h"
#include "widgets/jobs/encode/token_data_tab.h"

namespace lathe {

JobViews encodeViews()
{
    return {EncodeJob::typeName, makeRunTab<TokenDataTab>};
}

} // namespace lathe
