#pragma once

#include "data/datasets/classification/example_set.h"
#include "data/datasets/splits.h"

namespace lathe {

/// Holds out the latest windows of one series, moving the cut to a nearby change of class. If
/// either part would then lack a class, it holds out the latest windows of each class instead. At
/// least one window's length of rows separates held-out windows from training ones. Windows in that
/// gap are dropped, as are held-out windows whose input is also in training.
Holdout holdOutLatestWindows(const ExampleSet& windows, const HoldoutRequest& request,
                             const TrainedInputs& inherited);

/// Returns `inherited` plus the input keys of all windows within `gap` rows of a frame whose key is
/// in `inherited`.
TrainedInputs withWindowsNear(TrainedInputs inherited, const ExampleSet& windows, std::size_t gap);

} // namespace lathe
