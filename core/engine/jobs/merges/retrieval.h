#pragma once

#include "base/json.h"
#include "data/datasets/translations/translations.h"
#include "engine/models/merge_network.h"

namespace lathe {

/// Evaluates a compiled table by retrieval: each pair's second sentence is the query, and the
/// candidates are the first sentences of all pairs in the same two languages. Retrieving the same
/// text from another row counts as correct.
class Retrieval {
public:
    /// `pairs` must outlive this object.
    Retrieval(const Translations& pairs, const MergeBase& base, const CompiledTable& table,
              double scale);

    /// The accuracy, reverse accuracy, merge rate and loss over all pairs.
    Json metrics() const { return m_all.metrics(); }
    /// The metrics for each language pair, under keys such as "en-ja".
    Json metricsByLanguages() const;
    /// How many pairs have a sentence that was trained on, and the metrics of the other pairs, with
    /// all pairs still as candidates. Null when no pair overlaps training.
    Json overlap() const;
    /// Writes the predictions as CSV to `file`, and the texts of the wrong ones beside it.
    void writePredictions(const Path& file) const;

private:
    struct Tally {
        double pairs = 0;
        double right = 0;
        double rightInReverse = 0;
        double loss = 0;
        double tokens = 0;
        double merges = 0;

        Json metrics() const;
    };
    struct Found {
        std::size_t pair = 0;
        float cosine = 0;
    };

    void measure(const std::vector<std::size_t>& group, Tally& tally, const MergeBase& base,
                 const CompiledTable& table, double scale);

    const Translations& m_pairs;
    std::vector<Found> m_found;
    Tally m_all;
    Tally m_unseen; ///< without the pairs that overlap training
    std::map<std::string, Tally> m_groups;
};

} // namespace lathe
