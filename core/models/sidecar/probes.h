#pragma once

#include "base/json.h"
#include "data/datasets/classification/features.h"
#include "merges/compiled_table.h"

namespace lathe {

/// A made-up input and the model's output for it, stored in the sidecar to detect drift. No probe
/// holds any of the user's data: in a classifier's probes, every category is missing.
struct Probe {
    /// The input. For a pair: the left record's fields, then the right's. For a classifier: the
    /// cells of its first columns. Otherwise one sentence.
    std::vector<std::string> values;
    std::vector<std::string> texts; ///< a pair's two records, as the model reads them
    TokenIds ids;
    std::vector<double> scores; ///< a logit, log probabilities, or the start of a vector
};

using Probes = std::vector<Probe>;

Json toJson(const Probes& probes);
/// Throws Json::exception for a value of another shape.
Probes probesFromJson(const Json& json);

// pairProbes(), rowProbes() and sentenceProbes() fill in only Probe::values.
Probes pairProbes(const std::vector<std::string>& fields, std::int64_t maxLength);
Probes rowProbes(const ExampleSchema& schema, const Features& features);
Probes sentenceProbes();

/// The texts of a pair probe's two records. Throws InputError unless the probe has a value for each
/// field of both.
std::vector<std::string> recordTexts(const Probe& probe, const std::vector<std::string>& fields);

/// Fills in each probe's token ids, and for a merge model its scores too.
Probes answeredBy(const Tokenizer& tokenizer, Probes probes);
Probes answeredBy(const MergeBase& base, const CompiledTable& table, Probes probes);

} // namespace lathe
