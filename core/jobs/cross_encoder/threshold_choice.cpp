#include "jobs/cross_encoder/threshold_choice.h"

#include "jobs/cross_encoder/pair_predictions.h"
#include "runs/predictions_file.h"
#include "runs/run_folder.h"

#include <algorithm>
#include <cmath>

namespace lathe {

std::vector<OperatingPoint> thresholdChoices(std::span<const Scored> rows)
{
    const std::vector<OperatingPoint> all = precisionRecallCurve(rows);
    std::vector<OperatingPoint> choices;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].confusion.truePositives > (i > 0 ? all[i - 1].confusion.truePositives : 0))
            choices.push_back(
                {thresholdBetween(i + 1 < all.size() ? all[i + 1].threshold : 0, all[i].threshold),
                 all[i].confusion});
    }
    return choices;
}

OperatingPoint pointMeeting(const ThresholdGoal& goal, const std::vector<OperatingPoint>& choices)
{
    const char* key = goal.minPrecision ? "model.min_precision" : "model.min_recall";
    if (choices.empty())
        throw InputError(
            msg("The model's validation pairs have no match, so they give no threshold."), key);
    const auto merit = [&](const Confusion& counts) {
        return !goal.minRecall      ? counts.recall()
               : !goal.minPrecision ? counts.precision()
                                    : counts.f1();
    };
    const OperatingPoint* best = nullptr;
    double mostPrecision = 0;
    for (const OperatingPoint& point : choices) {
        if (point.confusion.recall() < goal.minRecall.value_or(0))
            continue;
        mostPrecision = std::max(mostPrecision, point.confusion.precision());
        if (point.confusion.precision() >= goal.minPrecision.value_or(0) &&
            (best == nullptr || merit(point.confusion) >= merit(best->confusion)))
            best = &point;
    }
    if (best == nullptr)
        throw InputError(msg("No threshold gives that on the model's validation pairs. The "
                             "precision can be at most %1.",
                             formatNumber(std::floor(mostPrecision * 1e4) / 1e4)),
                         key);
    return *best;
}

void writeThresholdChoices(const Path& model, const std::vector<OperatingPoint>& choices)
{
    std::string text = "threshold,true_positives,false_positives,false_negatives,true_negatives\n";
    for (const auto& [threshold, counts] : choices) {
        text += formatNumber(threshold);
        for (const std::int64_t count : {counts.truePositives, counts.falsePositives,
                                         counts.falseNegatives, counts.trueNegatives})
            text += "," + std::to_string(count);
        text += "\n";
    }
    replaceFile(model / curveFileName, text);
}

std::vector<OperatingPoint> readThresholdChoices(const Path& model)
{
    if (!pathExists(model / curveFileName)) {
        // A model of an earlier version has the predictions beside it, while it is in its run.
        const RunFolder run((model / "").parent_path().parent_path());
        if (run.output() / "" == model / "" && pathExists(run.predictionsFile("validation")))
            return thresholdChoices(
                PairPredictions::read(run.predictionsFile("validation")).scored);
        throw InputError(msg("%1 has no %2, so its precision and recall are unknown. Set "
                             "model.threshold instead.",
                             model, curveFileName),
                         "model.source");
    }
    std::vector<OperatingPoint> choices;
    TableReader table = openOwnCsv(model / curveFileName);
    for (Record row; table.next(row);) {
        if (row.cells.size() != 5 || !std::ranges::all_of(row.cells, [](const std::string& cell) {
                return parseNumber(cell) >= 0;
            }))
            throw InputError(
                msg("%1: this is not a threshold and four counts.", table.placeOf(row)));
        const auto count = [&](std::size_t cell) {
            return parseInteger(row.cells[cell]).value_or(0);
        };
        choices.push_back(
            {parseNumber(row.cells[0]).value_or(0), {count(1), count(2), count(3), count(4)}});
    }
    return choices;
}

} // namespace lathe
