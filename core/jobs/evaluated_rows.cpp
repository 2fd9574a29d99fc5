#include "jobs/evaluated_rows.h"

namespace lathe {

EvaluatedRows EvaluatedRows::read(const RunFolder& run, const std::string& split)
{
    const Job job = run.job();
    if (job.type().evaluatedRows == nullptr)
        throw InputError(msg("A %1 run has no predictions for single rows.", job.type().name));
    EvaluatedRows found = job.type().evaluatedRows(run, split);
    if (found.rows.empty())
        throw InputError(msg("%1 has no rows.", run.predictionsFile(split)));
    const std::string key = fileKeyOf(job, split);
    found.hash = run.record().fingerprint.value(key, run.id());
    found.file = job.value(key).is_string() ? job.value(key).get<std::string>() : "";
    return found;
}

std::string fileKeyOf(const Job& job, const std::string& split)
{
    return job.value("data." + split).is_null() ? "data.train" : "data." + split;
}

} // namespace lathe
