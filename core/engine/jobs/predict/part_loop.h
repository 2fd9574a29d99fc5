#pragma once

#include "engine/runtime.h"
#include "logs/event_writer.h"
#include "runs/run_context.h"
#include "runs/sealed_parts.h"

namespace lathe {

/// The loop of a predict job. It scores each part that no earlier launch has committed. Every
/// rank runs it, and only rank 0 reads and writes the parts.
class PartLoop {
public:
    PartLoop(RunContext& run, const Runtime& runtime);

    /// The number of examples in the parts taken so far.
    std::int64_t rows() const { return m_rows; }
    /// Handles the next part, calling `score` for its lines of predictions.csv unless it is already
    /// committed. Throws Cancelled on a stop request.
    void take(const std::string& rowsHash, std::size_t rows,
              const std::function<std::string()>& score);
    /// Concatenates the parts into predictions.csv, and writes the result with `metrics` in it.
    void finish(const Json& metrics);

private:
    void writeOutput(const Json& metrics) const;

    RunContext& m_run;
    const Ranks& m_ranks;
    SealedParts m_parts;
    std::int64_t m_lastKeptPart;
    std::optional<EventWriter> m_events;
    std::int64_t m_step = 0;
    std::int64_t m_rows = 0;
    double m_scoredRows = 0; ///< in this launch
    double m_seconds = 0;
};

} // namespace lathe
