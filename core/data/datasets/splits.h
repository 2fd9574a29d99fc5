#pragma once

#include "base/message.h"
#include "data/datasets/trained_inputs.h"

#include <span>

namespace lathe {

/// A split's name for use inside a sentence. "train", "validation", "test" and "input" can be
/// translated; any other name is shown as it is.
Message splitTitle(const std::string& split);

/// What decides which split a row may go to. Each list has one entry for each row.
struct SplitRows {
    std::span<const std::int32_t> labels;
    /// The inputKey() of each row's model input. If empty, as under DataRules::Version1, every row
    /// counts as different.
    std::span<const std::uint64_t> inputs;
    /// Each row's group, such as a host or a block of time. Groups are held out whole. May be
    /// empty.
    std::span<const std::int32_t> groups;
};

struct HoldoutRequest {
    double fraction = 0; ///< to hold out from each class
    std::int64_t seed = 0;
    /// The fraction of the same rows that a later holdout will ask for. If a forked run's ancestors
    /// left too few untrained rows for both, the two holdouts divide them proportionally.
    double laterFraction = 0;
};

/// The result of drawHoldout(), by row. A row that is neither held nor dropped stays in training.
struct Holdout {
    std::vector<bool> held;
    /// Rows that belong in no split, such as those of held-out groups whose input is also in
    /// training.
    std::vector<bool> dropped;
};

/// Draws a stratified holdout of about the requested fraction of each class: at least one row where
/// possible, but never a class's last. No held-out row has an input that stays in training or that
/// is in `inherited`, the inputs that ancestor runs trained on.
Holdout drawHoldout(const SplitRows& rows, const HoldoutRequest& request,
                    const TrainedInputs& inherited = {});

} // namespace lathe
