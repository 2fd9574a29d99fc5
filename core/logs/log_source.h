#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <optional>
#include <vector>

namespace lathe {

/// One version of one of a log's files.
struct StampedFile {
    Path path;
    FileStamp stamp;
    /// It is text that has only just changed, so a last line without an end does not count yet.
    bool mayBeHalfWritten = false;

    bool operator==(const StampedFile&) const = default;
};
using StampedFiles = std::vector<StampedFile>;

/// A folder with the metrics of one run, as some tool wrote them.
struct LogSource {
    enum class Format { Events, TrainerState, LightningCsv, Mlflow, Wandb };

    Path folder;
    Format format = Format::Events;
    std::string database; ///< the name of the file in `folder`, for MLflow's SQLite store
    std::string run;      ///< the run's id in that database

    bool isInDatabase() const { return !database.empty(); }
    /// Where the log is, as no other log of its format: the folder, or below its database.
    Path place() const { return isInDatabase() ? folder / database / run : folder; }
    /// Whether the log has its run's name, tags and options inside.
    bool describesItself() const { return format >= Format::Mlflow; }

    /// "tensorboard", "transformers", "lightning", "mlflow" or "wandb".
    std::string formatName() const;
    static Format formatNamed(const std::string& name);

    /// The log's files: event files in reading order, or else the candidates, highest step first.
    std::vector<Path> files() const;
    /// The files as they are now. A database's stamp changes only with this run's rows.
    StampedFiles stamps() const;
    /// Whichever of config.yaml and hparams.yaml lie beside the log. Values in the later one win.
    std::vector<Path> parameterFiles() const;

    bool operator==(const LogSource&) const = default;
    bool operator<(const LogSource& other) const
    {
        return std::tie(folder, format, database, run) <
               std::tie(other.folder, other.format, other.database, other.run);
    }
};

/// Whether a file has been unchanged for two seconds, which is taken to mean that it is complete.
bool isResting(const FileStamp& stamp);

/// The format of the log that a file holds, if its folder is that log.
std::optional<LogSource::Format> formatOfLogFile(const Path& file);

/// Every log in a folder and below it, sorted. Hidden folders are passed over.
std::vector<LogSource> findLogs(const Path& root, const Progress& progress);

} // namespace lathe
