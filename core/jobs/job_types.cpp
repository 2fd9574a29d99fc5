#include "options/job.h"

#include "base/strings.h"
#include "jobs/classifier/classifier_job.h"
#include "jobs/command/command_job.h"
#include "jobs/corpus/corpus_job.h"
#include "jobs/cross_encoder/cross_encoder_job.h"
#include "jobs/encode/encode_job.h"
#include "jobs/merges/merges_job.h"
#include "jobs/predict/predict_job.h"
#include "jobs/tokenizer/tokenizer_job.h"

namespace lathe {

const std::vector<JobType>& jobTypes()
{
    static const std::vector<JobType> types{
        CrossEncoderJob::type(), ClassifierJob::type(), MergesJob::type(), PredictJob::type(),
        CorpusJob::type(),       TokenizerJob::type(),  EncodeJob::type(), CommandJob::type()};
    return types;
}

const JobType& jobType(const std::string& name)
{
    std::vector<std::string> names;
    for (const JobType& type : jobTypes()) {
        if (type.name == name)
            return type;
        names.push_back(type.name);
    }
    throw InputError(msg("There is no job %1. Did you mean %2? The jobs are %3.", inQuotes(name),
                         nearest(name, names), joined(names, ", ")),
                     "job");
}

} // namespace lathe
