#pragma once

#include "base/files.h"
#include "stats/binary.h"

#include <optional>

namespace lathe {

/// The file in a cross-encoder's folder with its precision-recall curve on its validation pairs. It
/// has only counts, so an export reveals nothing about single rows.
inline constexpr const char* curveFileName = "precision_recall.csv";

/// What a threshold is to give. At least one of the two is set.
struct ThresholdGoal {
    std::optional<double> minPrecision;
    std::optional<double> minRecall;
};

/// The points of the precision-recall curve at which the recall rises, from the highest threshold
/// down. Each threshold is between two scores, and short to type.
std::vector<OperatingPoint> thresholdChoices(std::span<const Scored> rows);

/// The point with the most recall for a precision, with the most precision for a recall, or with
/// the best F1 for both. Throws InputError, with the best that can be had, if none meets the goal.
OperatingPoint pointMeeting(const ThresholdGoal& goal, const std::vector<OperatingPoint>& choices);

void writeThresholdChoices(const Path& model, const std::vector<OperatingPoint>& choices);
/// Throws InputError for a model that does not have them.
std::vector<OperatingPoint> readThresholdChoices(const Path& model);

} // namespace lathe
