#include "options/job_type.h"

#include "jobs/classifier/classifier_job.h"
#include "jobs/command/command_job.h"
#include "jobs/corpus/corpus_job.h"
#include "jobs/cross_encoder/cross_encoder_job.h"
#include "jobs/encode/encode_job.h"
#include "jobs/match/match_job.h"
#include "jobs/merges/merges_job.h"
#include "jobs/predict/predict_job.h"
#include "jobs/text_classifier/text_classifier_job.h"
#include "jobs/tokenizer/tokenizer_job.h"
#include "options/scheduler_options.h"

namespace lathe {

const std::vector<JobType>& jobTypes()
{
    static const std::vector<JobType> types = withSchedulerOptions({
        // One line for each job, in the order in which the window and the manual list them.
        CrossEncoderJob::type(),   //
        MatchJob::type(),          //
        ClassifierJob::type(),     //
        TextClassifierJob::type(), //
        MergesJob::type(),         //
        PredictJob::type(),        //
        CorpusJob::type(),         //
        TokenizerJob::type(),      //
        EncodeJob::type(),         //
        CommandJob::type(),        //
    });
    return types;
}

} // namespace lathe
