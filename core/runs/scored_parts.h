#pragma once

#include "runs/run_folder.h"

namespace lathe {

/// The committed parts of a predict job. Each is sealed with a hash of its lines, its rows' text
/// and the run's fingerprint, so that no damaged or foreign part is ever taken for scores.
class ScoredParts {
public:
    ScoredParts(RunFolder run, const Json& fingerprint);

    /// The highest part that is there, or 0.
    std::int64_t lastPart() const;
    /// Stores how this launch computes, and gives what the one before stored, or null.
    Json exchangeSetting(const Json& setting) const;

    /// Whether that part is there for rows with that hash. A bad one is named in the log.
    bool has(std::int64_t part, const std::string& rowsHash) const;
    void commit(std::int64_t part, const std::string& rowsHash, const std::string& lines) const;
    /// Writes `header` and parts 1 to `count` as one file.
    void merge(std::int64_t count, const std::string& header, const Path& target) const;

private:
    /// The rows' hash and the lines; nothing unless the seal holds.
    std::optional<std::pair<std::string, std::string>> open(std::int64_t part) const;
    std::string seal(std::int64_t part, std::string_view content) const;
    Path fileOf(std::int64_t part) const;

    RunFolder m_run;
    std::string m_fingerprint;
};

} // namespace lathe
