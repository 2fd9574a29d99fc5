#pragma once

#include "options/memory_plan.h"
#include "options/shared_options.h"
#include "runs/checkpoints.h"

namespace lathe {

/// The metrics of one pass over the validation split.
struct Validation {
    std::int64_t step = 0; ///< 0 when there has been none
    double score = 0;      ///< the job's main metric; higher is better
    double loss = 0;       ///< breaks ties
    Json metrics = Json::object();
    Json details;             ///< results that are not scalars, such as a confusion matrix
    bool isCollapsed = false; ///< rows of several classes all got the same answer

    bool beats(const Validation& other, const TrainingOptions& options) const;
};

/// Scales fp16 gradients up, so that small ones do not vanish.
struct LossScale {
    double factor = 65536;
    std::int64_t goodSteps = 0; ///< since the factor last changed
};

/// All that the training loop carries from step to step, besides tensors.
struct TrainingState {
    std::int64_t step = 0;
    std::int64_t updates = 0; ///< fewer than the steps when fp16 overflowed
    Validation latest;
    Validation best;
    std::int64_t validationsSinceBest = 0;
    LossScale lossScale;
    std::int64_t examples = 0;
    double seconds = 0;            ///< spent in steps
    Json setting = Json::object(); ///< what must stay the same for a resume to be exact
    double epochLoss = 0;          ///< the sum over the rows of this epoch so far
    std::int64_t epochRows = 0;
    PassOptions passes{0};            ///< as planned, or as reduced since then for want of memory
    std::int64_t givenMicroBatch = 0; ///< compute.micro_batch when `passes` were planned

    Json toJson() const;
    static TrainingState fromJson(const Json& json);
    void write(const Path& checkpoint) const;
    static TrainingState read(const Path& checkpoint);
};

/// The state to resume from: that of the newest intact checkpoint whose best weights are intact
/// too, or step 0. Newer checkpoints are named in the log and set aside.
TrainingState recoverTrainingState(const RunFolder& run);

/// Keeps the last two checkpoints, the best that each of them refers to, and the pinned ones.
void pruneCheckpoints(const RunFolder& run);

} // namespace lathe
