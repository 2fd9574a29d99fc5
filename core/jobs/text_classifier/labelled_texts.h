#pragma once

#include "data/datasets/classification/example_set.h"
#include "jobs/text_classifier/text_classifier_job.h"

namespace lathe {

/// The splits of a text-classifier job, in memory.
struct LabelledTexts {
    struct Split {
        std::string name;
        Path file;
        TableLayout layout;
        std::vector<LabelledExample> examples; ///< `first` is an index into `texts`
    };

    std::deque<std::string> texts;
    std::vector<std::string> fields; ///< none for a single column
    std::vector<std::string> classes;
    std::vector<std::string> labelNames; ///< the classes, then labels that training does not have
    std::vector<Split> splits;           ///< train, validation, and test if there is one
    Json hashes = Json::object();        ///< content hashes, for the fingerprint
    TrainedInputs inherited;             ///< what the starting weights were trained on

    /// Reads the splits, or draws them from the training file. Detected options are written into
    /// `job`, and notes and warnings into `report`.
    static LabelledTexts read(TextClassifierJob& job, CheckReport& report,
                              const Progress& progress);
    /// Reads the data again for a launched run. Throws InputError if it differs from `fingerprint`.
    static LabelledTexts reread(TextClassifierJob job, const Json& fingerprint,
                                const Progress& progress);

    /// The input key of each example. Texts that differ only in case or spacing have the same.
    std::vector<std::uint64_t> keysOf(const Split& split) const;
    std::vector<AuditedSplit> audited() const;
};

} // namespace lathe
