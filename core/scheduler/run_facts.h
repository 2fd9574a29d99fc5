#pragma once

#include "logs/metric_history.h"

#include <memory>
#include <mutex>

namespace lathe {

/// A run's options and metric summaries. Thousands of runs are listed and only a few are looked
/// at, so these are kept as text and parsed on first use. Threads may share it.
class RunFacts {
public:
    /// Appended to the option key of a file or a model, it gives the key of its content's hash.
    static constexpr std::string_view hashSuffix = "#hash";

    RunFacts(const Json& options, const std::vector<MetricSummary>& metrics);
    explicit RunFacts(std::string text) : m_text(std::move(text)) {}
    static std::shared_ptr<const RunFacts> none();

    /// The options by dotted key, with the hashes of the data, the model and the tokenizer.
    const Json& options() const;
    const std::vector<MetricSummary>& metrics() const;
    /// The options and the metrics as JSON, which the constructor takes back.
    const std::string& text() const { return m_text; }

private:
    void parse() const;

    std::string m_text;
    mutable std::once_flag m_parsed;
    mutable Json m_options;
    mutable std::vector<MetricSummary> m_metrics;
};

} // namespace lathe
