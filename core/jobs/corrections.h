#pragma once

#include "data/datasets/classification/example_set.h"
#include "options/job.h"
#include "runs/question_context.h"

// Labels that a user has corrected. They are in a file of their own, and the data stays as it is.
namespace lathe {

inline constexpr const char* correctionsKey = "data.corrections";

/// One line of a file of corrections.
struct Correction {
    std::string file; ///< "train", "validation" or "test", for the option that names the data file
    std::int64_t row = 0;
    std::string label;
    std::string was;   ///< the label in the data file, for readers
    std::string check; ///< a hash of the row's cells; "" is not checked
};

/// Throws InputError with the line of a correction that is malformed or repeated.
std::vector<Correction> readCorrections(const Path& file);
std::string correctionsAsCsv(const std::vector<Correction>& corrections);
/// The Correction::check of those rows of the job's data file. A row that it lacks is left out.
std::map<std::int64_t, std::string> checksOfRows(const Job& job, const std::string& file,
                                                 std::vector<std::int64_t> rows);

/// The job's corrected labels for one of its data files, by row. Throws InputError if such a row
/// has changed since it was corrected.
std::map<std::int64_t, std::string> correctedLabels(const Job& job, const std::string& file);
/// Gives `labels` to the examples that start at those rows. An example's label is an index into
/// `names`, of which training has the first `classes`. Throws InputError for a label that the data
/// has nowhere else, which is likely a typing error.
void correctExamples(std::vector<LabelledExample>& examples,
                     std::map<std::int64_t, std::string> labels,
                     const std::vector<std::string>& names, std::size_t classes, const Job& job,
                     const std::string& file);

void describeCorrections(OptionSet& set, Path& file);
/// Adds the warning that corrections call for. Throws InputError for one of a file that the job
/// lacks.
void reportCorrections(const Job& job, CheckReport& report);

/// The corrections that a run's own job lacks.
struct NewCorrections {
    std::map<std::int64_t, std::string> labels; ///< of the split's rows
    std::int64_t count = 0;                     ///< in all splits
    Path file;
};

struct ListCorrections {
    static constexpr const char* name = "corrections.list";
    using Answer = NewCorrections;

    std::string split;
};

/// Stores a label for a row of the split. It is on disk when the call returns.
struct CorrectLabel {
    static constexpr const char* name = "corrections.set";
    using Answer = NewCorrections;

    std::string split;
    std::int64_t row = 0;
    std::string was; ///< the label that the run had; giving it again takes the correction back
    std::string label;
};

/// The run's job with its corrections so far, in a copy that later ones leave as it is.
struct JobWithCorrections {
    static constexpr const char* name = "corrections.job";
    using Answer = Job;
};

RunAnswerers correctionAnswerers();

} // namespace lathe
