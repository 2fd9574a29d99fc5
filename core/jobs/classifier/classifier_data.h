#pragma once

#include "data/datasets/classification/features.h"
#include "data/datasets/labels.h"
#include "jobs/classifier/classifier_job.h"

namespace lathe {

/// The splits of a classifier job, in memory.
struct ClassifierData {
    struct Split {
        std::string name;
        Path file;
        TableLayout layout;
        ExampleSet set;
    };

    ExampleSchema schema;
    Classes classes;
    std::vector<std::string> labelNames; ///< the classes, then labels that training does not have
    std::vector<Split> splits;           ///< train, validation, and test if there is one
    Json hashes = Json::object();        ///< content hashes, for the fingerprint
    TrainedInputs inherited;             ///< what the starting weights were trained on

    /// Reads the splits, or draws them from the training file. Detected options are written into
    /// `job`, and notes and warnings into `report`.
    static ClassifierData read(ClassifierJob& job, CheckReport& report, const Progress& progress);
    /// Reads the data again for a launched run. Throws InputError if it differs from `fingerprint`.
    static ClassifierData reread(ClassifierJob job, const Json& fingerprint,
                                 const Progress& progress);

    const ExampleSet& train() const { return splits.front().set; }
    /// The input keys of the training examples, and of the rows inside training windows.
    std::vector<std::uint64_t> trainingKeys() const;
    std::vector<AuditedSplit> audited() const;
    Features unfittedFeatures(const ClassifierJob& job) const;
    /// The job's network, with as many inputs and classes as the data has.
    NetworkShape shapeFor(const ClassifierJob& job) const;
};

} // namespace lathe
