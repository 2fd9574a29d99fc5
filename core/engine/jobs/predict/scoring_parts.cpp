#include "engine/jobs/predict/scoring_parts.h"

#include "jobs/predict/scored_input.h"
#include "runs/predictions_file.h"

namespace lathe {

PartRunner startScoring(RunContext& run, const Runtime& runtime)
{
    const Ranks& ranks = runtime.ranks;
    PartRunner parts(
        run, PartKind::Scores,
        {[&ranks](bool value) { return ranks.any(value); }, [&ranks] { ranks.leave(); }});
    if (!ranks.isRankZero())
        return parts;
    run.log("Scoring on " + runtime.describe() + ".");
    const Json before = parts.sealedParts().exchangeSetting(runtime.setting());
    if (parts.lastKeptPart() > 0 && !before.is_null())
        run.log("Resumed after part " + std::to_string(parts.lastKeptPart()) +
                runtime.exactness(before, runtime.setting()));
    run.enterStage(msg("Scoring"));
    return parts;
}

void finishScoring(RunContext& run, const Runtime& runtime, const PartRunner& parts,
                   const Json& result)
{
    run.finish([&](const Path& output) {
        parts.sealedParts().merge(parts.step(), unlabelledPredictionsHeader,
                                  output / "predictions.csv");
        Json whole = result;
        concludeScoring(run.folder(), output / "predictions.csv", whole, run.cancellable());
        return whole;
    });
    runtime.ranks.leave();
}

} // namespace lathe
