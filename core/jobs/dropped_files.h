#pragma once

#include "options/job.h"

namespace lathe {

/// The result of dropping files and folders on a job in the window.
struct PlacedFiles {
    Job job;
    Path base;                           ///< the folder of a dropped job file, or ""
    std::vector<std::string> jobChoices; ///< names, when the data does not say which job it is for
    std::vector<Path> unplaced;          ///< data files whose names do not say what they are
};

bool isJobFile(const Path& path);
/// Whether the path is a folder, other than a corpus or a trained tokenizer.
bool mayBeModel(const Path& path);

/// Offers a script or a folder to the job that is being edited, then to a new job of each type in
/// turn. Returns the job that takes it.
std::optional<Job> jobWithPath(const std::optional<Job>& edited, const Path& path);

/// Assigns each dropped path to an option: a job file replaces the job, a model folder becomes
/// model.source, and data files go by their names, such as train, dev or test. With `mayPickJob`,
/// the main data file also picks the job type, and fills `jobChoices` if several could fit.
PlacedFiles placeDroppedFiles(const Job& job, std::vector<Path> paths, bool mayPickJob);

/// The options of a job type that take a data file.
std::vector<const OptionInfo*> placesForFiles(const JobType& type);
/// The job with `file` appended to the option `key` if that lists files, else assigned to it.
Job withFileAt(Job job, const std::string& key, const Path& file);

} // namespace lathe
