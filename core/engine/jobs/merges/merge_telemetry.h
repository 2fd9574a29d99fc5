#pragma once

#include "engine/distributed/ranks.h"
#include "engine/models/merge_pooling.h"
#include "logs/event_writer.h"

namespace lathe {

/// Collects the merges/* metrics, such as the merge rate, over a window of training steps.
class MergeTelemetry {
public:
    explicit MergeTelemetry(std::int64_t rows);

    void observe(const MergePooling& pooling);
    /// Adds what all ranks have observed in this step to the window.
    void endStep(const Ranks& ranks);
    /// Returns the window's metrics, and starts the next window.
    MetricValues take();

    /// The counters, as tensors so that a checkpoint can hold an unfinished window.
    NamedTensors state() const
    {
        return {{"telemetry.counts", m_counts}, {"telemetry.rows", m_rowUse}};
    }

private:
    std::vector<double> m_stepCounts;
    std::vector<std::int64_t> m_stepUses; ///< twice the row, plus 1 if it was chosen
    at::Tensor m_counts;
    at::Tensor m_rowUse; ///< 1 for a row that was touched, and 2 for one that was chosen
};

} // namespace lathe
