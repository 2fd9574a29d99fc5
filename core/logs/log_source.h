#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <vector>

namespace lathe {

/// A folder with the metrics of one run, as some tool wrote them.
struct LogSource {
    enum class Format { Events, TrainerState, LightningCsv };

    Path folder;
    Format format = Format::Events;

    /// "tensorboard", "transformers" or "lightning".
    std::string formatName() const;
    static Format formatNamed(const std::string& name);

    /// The log's files: event files in reading order, or else the candidates, highest step first.
    std::vector<Path> files() const;

    bool operator==(const LogSource&) const = default;
    bool operator<(const LogSource& other) const
    {
        return folder != other.folder ? folder < other.folder : format < other.format;
    }
};

/// Whether a file has been unchanged for two seconds, which is taken to mean that it is complete.
bool isResting(const FileStamp& stamp);

/// Every log in a folder and below it, sorted. Hidden folders are passed over.
std::vector<LogSource> findLogs(const Path& root, const Progress& progress);

} // namespace lathe
