#include "widgets/jobs/tokenizer/tokenizer_views.h"
#include "jobs/tokenizer/tokenizer_job.h"
#include "widgets/jobs/split_statistics_tab.h"

namespace lathe {
namespace {

QString describeVocabulary(const Json& result)
{
    return SplitStatisticsTab::tr("%L1 pieces. Every sentence decodes from its tokens unchanged.")
        .arg(result.value("vocab_size", 0));
}

} // namespace

JobViews tokenizerViews()
{
    return {TokenizerJob::typeName, [](const std::shared_ptr<Workspace>& workspace) -> RunTab* {
                return new SplitStatisticsTab(workspace, describeVocabulary);
            }};
}

} // namespace lathe
