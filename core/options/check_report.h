#pragma once

#include "data/datasets/split_audit.h"

namespace lathe {

/// Converts steps to examples seen. An epoch's last step can have fewer rows than the others.
struct StepPace {
    std::int64_t rowsPerStep = 1;
    std::int64_t rowsPerEpoch = 1;

    /// The pace of a job that splits `rows` into `steps` parts of about the same size.
    static StepPace spreading(std::int64_t rows, std::int64_t steps);

    double examplesAfter(double step) const;
};

/// What the check of a job's options and data found, before any run is started.
struct CheckReport {
    std::vector<std::pair<std::string, std::int64_t>> rows; ///< by split
    std::vector<std::string> classes;                       ///< none for a job without labels
    std::vector<std::vector<std::int64_t>> classCounts;     ///< for each split of `rows`, by class
    std::int64_t steps = 0;
    StepPace pace;
    std::uint64_t diskBytes = 0;   ///< an estimate; 0 when the model is not at hand
    std::uint64_t memoryBytes = 0; ///< an estimate for one rank, on its device; 0 if there is none
    std::vector<Message> warnings;
    std::vector<Message> notes; ///< what was detected about the data and its splits

    /// Adds a note on how the file was read.
    void addLayout(const std::string& fileName, const TableLayout& layout);
    /// Counts the classes, and adds the warnings of auditSplits().
    void addAudit(const std::vector<AuditedSplit>& splits, const std::vector<std::string>& names);
};

} // namespace lathe
