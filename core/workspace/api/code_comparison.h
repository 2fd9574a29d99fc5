#pragma once

#include "workspace/api/verdict_questions.h"

namespace lathe {

/// How the code and the environment of a second run differ from those of a first.
struct CodeComparison {
    /// A fact that differs: "commit", "python", "command", "devices", or a package's name.
    struct Change {
        std::string name;
        std::array<std::string, 2> values; ///< "" where a run has none
    };

    std::vector<Change> changes;
    /// A unified diff of the runs' snapshots. Nothing unless both have one.
    std::optional<std::string> diff;
    Message remark; ///< why there is no diff, or what it leaves out

    Json toJson() const;
};

/// The runs may be in different workspaces. Only the files that differ are fetched.
CodeComparison compareCode(const PlacedRun& first, const PlacedRun& second,
                           const Progress& progress);

/// The main facts of ReadProvenance's answer, as a name and a line of text for each.
std::vector<std::pair<std::string, std::string>> provenanceLines(const Json& provenance);

} // namespace lathe
