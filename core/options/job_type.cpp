#include "options/job_type.h"

#include "base/strings.h"
#include "options/job.h"

#include <algorithm>

namespace lathe {

bool JobType::has(const std::string& key) const
{
    return std::ranges::find(options, key, &OptionInfo::key) != options.end();
}

bool JobType::answers(const std::string& question) const
{
    return std::ranges::count(answerers, question, &Answerer<RunQuestionContext>::name) > 0;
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

Runner runnerOf(const Job& job)
{
    const JobType& type = job.type();
    return type.needsEngine != nullptr && type.needsEngine(job) ? nullptr : type.run;
}

} // namespace lathe
