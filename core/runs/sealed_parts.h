#pragma once

#include "runs/run_folder.h"

namespace lathe {

/// What a part holds: lines of scores, or the packed sentences of a text job.
enum class PartKind { Scores, Packed };

/// The committed parts of a run. Each is sealed with a hash of its content, its rows' text and the
/// run's fingerprint, so that no damaged or foreign part is ever used. Threads may share it.
class SealedParts {
public:
    SealedParts(RunFolder run, const Json& fingerprint, PartKind kind);

    /// The highest number of a committed part, or 0.
    std::int64_t lastPart() const;
    /// Stores this launch's compute settings, and returns those of the launch before, or null.
    Json exchangeSetting(const Json& setting) const;

    /// Whether that part is committed for rows with that hash. A damaged part is named in the log.
    bool has(std::int64_t part, const std::string& rowsHash) const;
    void commit(std::int64_t part, const std::string& rowsHash, const std::string& content) const;
    /// The content of a committed part. Throws Error when it is damaged.
    std::string read(std::int64_t part) const;
    /// Writes `header` and parts 1 to `count` as one file.
    void merge(std::int64_t count, const std::string& header, const Path& target) const;

private:
    /// The rows' hash and the content; nothing unless the seal holds.
    std::optional<std::pair<std::string, std::string>> open(std::int64_t part) const;
    std::string seal(std::int64_t part, std::string_view content) const;
    Path fileOf(std::int64_t part) const;

    RunFolder m_run;
    std::string m_fingerprint;
    PartKind m_kind;
};

} // namespace lathe
