#pragma once

#include "base/wire/page.h"
#include "jobs/cross_encoder/threshold_choice.h"
#include "jobs/evaluated_rows.h"
#include "runs/question_context.h"
#include "stats/binary.h"

namespace lathe {

// What a cross-encoder run answers through Workspace::ask().

/// The precision-recall curve of one split.
struct PairCurve {
    static constexpr std::size_t mostPoints = 10'000;

    /// By rising threshold, each of which is short to read and type. A longer curve is thinned.
    std::vector<OperatingPoint> points;
    OperatingPoint own;           ///< at the threshold that the run chose on validation
    std::size_t nearestToOwn = 0; ///< an index into `points`
    Message textProblem;          ///< why the rows' text cannot be read as it was
};

/// Until the run has finished, the answer is that of its best validation. It reads the split anew,
/// and the questions below go by that reading.
struct ReadPairCurve {
    static constexpr const char* name = "pair-curve";
    using Answer = PairCurve;

    std::string split;
};

/// What a threshold gives on a split. Without one, it is that which meets `goal` on validation.
struct FindOperatingPoint {
    static constexpr const char* name = "operating-point";
    using Answer = OperatingPoint;

    std::string split;
    std::optional<double> threshold;
    ThresholdGoal goal;
};

struct WrongPair {
    std::int64_t row = 0;
    Scored scored;
    std::string left; ///< both texts are empty when there is a textProblem
    std::string right;
};

/// The rows that a threshold gets wrong, the most confident mistake first.
struct ListWrongPairs {
    static constexpr const char* name = "wrong-pairs";
    using Answer = Page<WrongPair>;

    std::string split;
    double threshold = 0.5;
    PageRequest page;
};

/// What a run's model says about a typed pair.
struct TrialAnswer {
    double score = 0;
    double threshold = 0;
    std::int64_t step = 0; ///< of the weights that answered; 0 for a model from elsewhere
    std::int64_t tokens = 0;
    bool truncated = false;
};

/// Each side has one value for each of the job's data.fields, or one text if it has none.
struct TryPair {
    static constexpr const char* name = "try-pair";
    using Answer = TrialAnswer;

    std::vector<std::string> left;
    std::vector<std::string> right;
};

/// Scores a typed pair with the run's model. `cutFields` is as in Truncation.
TrialAnswer scoreTypedPair(const TryPair& pair, const std::vector<std::string>& cutFields,
                           double threshold, const RunQuestionContext& context);

RunAnswerers crossEncoderAnswerers();
EvaluatedRows evaluatedPairs(const RunFolder& run, const std::string& split);

} // namespace lathe
