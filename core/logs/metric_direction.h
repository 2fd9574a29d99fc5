#pragma once

#include <string_view>

namespace lathe {

/// Which values of a metric are better. A learning rate or a count has no direction.
enum class MetricDirection { None, Lower, Higher };

/// Guesses the direction from the words of a metric's name, in any case. A loss is Lower; otherwise
/// the last word that has a direction decides, so "error_detection_f1" is Higher. A "neg" prefix,
/// as in scikit-learn's scorers, turns Lower into Higher.
MetricDirection directionOf(std::string_view metric);

inline bool isBetterLower(std::string_view metric)
{
    return directionOf(metric) == MetricDirection::Lower;
}

} // namespace lathe
