#include "jobs/dropped_file.h"

#include "datasets/record_text.h"
#include "jobs/classifier_job.h"
#include "jobs/classifier_model.h"
#include "jobs/cross_encoder_job.h"
#include "jobs/predict_job.h"
#include "tables/cells.h"

#include <algorithm>

namespace lathe {

const JobType& likelyJobType(const TablePreview& table)
{
    const std::vector<std::string>& names = table.layout.columns;
    const auto hasSide = [&](SidedName::Side side) {
        return std::ranges::any_of(
            names, [&](const auto& name) { return parseSidedName(name).side == side; });
    };
    std::size_t texts = 0;
    for (std::size_t column = 0; column < names.size(); ++column)
        texts += std::ranges::any_of(
                     table.rows,
                     [&](const auto& row) { return !row[column].empty() && !isValue(row[column]); })
                     ? 1
                     : 0;
    const bool sided = hasSide(SidedName::Side::Left) && hasSide(SidedName::Side::Right);
    const bool pairs = names.size() <= 4 ? sided || (texts >= 2 && texts + 1 >= names.size())
                                         : sided && texts >= 2;
    return jobType(pairs ? CrossEncoderJob::typeName : ClassifierJob::typeName);
}

Job withDroppedPath(const Job& job, const Path& path)
{
    Job changed = job;
    if (std::filesystem::is_directory(path)) {
        const bool onlyPredicts =
            job.type().name == ClassifierJob::typeName || ClassifierModel::isIn(path);
        if (onlyPredicts && job.type().name != PredictJob::typeName)
            changed = Job(jobType(PredictJob::typeName));
        changed.set("model.source", path.string(), {});
        return changed;
    }
    for (const auto& [key, value] : job.givenValues().items()) {
        if (job.givenValues().contains(job.type().mainFile) &&
            (key == "name" || key.starts_with("data.")))
            changed.set(key, nullptr, {});
    }
    changed.set(job.type().mainFile, path.string(), {});
    return changed;
}

} // namespace lathe
