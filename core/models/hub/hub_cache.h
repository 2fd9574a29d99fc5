#pragma once

#include "base/json.h"
#include "models/hub/hub.h"

namespace lathe {

/// What the cache knows of one commit of a repository. Hugging Face's libraries fetch single files,
/// so a snapshot may hold any part of it.
class CachedSnapshot {
public:
    CachedSnapshot(const std::string& name, std::string commit);

    /// Nothing when the cache does not know which commit the revision stands for.
    static std::optional<CachedSnapshot> find(const std::string& name, const std::string& revision);

    HubSnapshot location() const { return {folder(), m_commit}; }
    const std::string& commit() const { return m_commit; }
    Path folder() const { return m_repository / "snapshots" / m_commit; }
    Path blobs() const { return m_repository / "blobs"; }

    bool has(const std::string& file) const;
    /// Whether the repository is known to have no such file.
    bool isAbsent(const std::string& file) const;
    void recordAbsent(const std::string& file) const;
    void recordRevision(const std::string& revision) const;
    /// Puts a downloaded blob into the snapshot.
    void link(const std::string& file, const std::string& checksum) const;

    bool hasVocabulary() const;
    /// The files that must be fetched before those parts can be used.
    std::vector<std::string> missingFiles(HubParts parts, DataRules rules) const;
    /// Of the files that Lathe fetches for those parts, those that are here, and those that the
    /// repository is known to lack.
    std::vector<std::string> presentFiles(HubParts parts) const;
    std::vector<std::string> absentFiles(HubParts parts) const;

private:
    std::vector<std::string> fetchedFiles(HubParts parts) const;
    std::vector<std::string> settingsThatDecideIds() const;

    Path m_repository;
    std::string m_commit;
    Json m_listing; ///< huggingface_hub's stored list of the commit's files, or null
};

/// Whether the text is `length` lower-case hexadecimal digits, as a commit or a checksum is.
bool isHexName(std::string_view text, std::size_t length);

} // namespace lathe
