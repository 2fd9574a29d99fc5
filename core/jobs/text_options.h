#pragma once

#include "options/job.h"

// What the corpus, tokenizer and encode jobs have in common.
namespace lathe {

/// How a text job splits its input into parts (shards) and threads. None of it changes the result.
struct PartOptions {
    double mebibytes = 4;
    std::int64_t threads = 0;        ///< 0 is every core
    std::int64_t stallTimeout = 120; ///< seconds; 0 is off

    void describe(OptionSet& set);
    std::uint64_t bytes() const;
    int threadCount() const;
};

/// Each file's SHA-256, keyed by its path. The files are hashed in parallel.
Json hashesByPath(const std::vector<Path>& files, int threads, const Progress& progress);

/// The fingerprint key of a file inside the folder option `key`, such as "data.corpus/train.txt".
std::string fingerprintName(const std::string& key, const Path& file);

/// The DataForm that previews the training text of the job's data.corpus.
DataForm corpusFolderForm(const Job& job);

/// A default run name: "<folder>-<fallback>", or just `fallback` for a folder called output.
std::string nameAfterFolder(const Path& folder, const std::string& fallback);

} // namespace lathe
