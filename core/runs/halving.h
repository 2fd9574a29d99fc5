#pragma once

#include "base/clock.h"
#include "runs/run_folder.h"

namespace lathe {

/// What the runs of a sweep with successive halving are ranked by. Each has it in .halving.json.
struct HalvingRule {
    std::string metric;            ///< "" for the runs' main metric
    std::string goal;              ///< "min" or "max"; "" goes by the metric's name
    std::vector<std::string> runs; ///< the sweep's ids, in the order in which they were queued

    void writeTo(const RunFolder& run) const;
};

/// The rungs of runs that evaluate their metric `count` times: after how many evaluations each is.
std::vector<std::size_t> halvingRungs(std::size_t count);

/// Whether a run goes on from a rung that `peers` others have reached, `ahead` of them with a
/// better score.
bool passesRung(std::size_t ahead, std::size_t peers);

/// Asynchronous successive halving (Li et al., MLSys 2020), in the form that only stops runs. A run
/// ranks itself, from the others' logs, so a sweep needs no process of its own.
class Halving {
public:
    /// It does nothing for a run without a rule, or one that was resumed after it was stopped here.
    explicit Halving(const RunFolder& run);

    bool isOn() const { return m_rule.has_value(); }

    /// Reads the run's log, and returns why the run is to stop now, or an empty message.
    /// `progress` gives a built-in job's planned steps and main metric.
    Message stopCause(const RunProgress& progress);

private:
    /// The best score so far, and for a tie the best validation loss. Lower is better.
    using Score = std::pair<double, double>;

    /// Takes the metric and the number of evaluations from the runs that have finished.
    void learnFromFinished(const HalvingRule& rule);
    Message stopCauseAt(std::size_t rung, const HalvingRule& rule, const MetricHistory& own) const;
    /// Nothing for a run that has not reached the rung.
    std::optional<Score> scoreAt(std::size_t rung, const MetricHistory& history,
                                 bool hasFinished) const;

    RunFolder m_run;
    std::optional<HalvingRule> m_rule;
    std::optional<LogTree> m_logs;
    std::string m_metric;
    bool m_lowerWins = false;
    std::size_t m_evaluations = 0; ///< of a whole run; 0 until it is known
    std::size_t m_passed = 0;      ///< the last rung that this launch has passed
    std::optional<Stopwatch> m_sinceLook;
};

} // namespace lathe
