#pragma once

#include "base/json.h"
#include "logs/media.h"

#include <map>

namespace lathe {

// Questions for Workspace::inspect() about what any run has recorded. A `folder` is a
// RunSummary::folder.

/// The answer is Provenance::shown().
struct ReadProvenance {
    static constexpr const char* name = "provenance";
    using Answer = Json;
    Path folder;
};

/// The hash of each file of a run's code, by its path. Nothing if the run has no snapshot.
struct ListCode {
    static constexpr const char* name = "list-code";
    using Answer = std::optional<std::map<std::string, std::string>>;
    Path folder;
};

/// The texts of some of those files. One that the run lacks is left out.
struct ReadCode {
    static constexpr const char* name = "read-code";
    using Answer = std::map<std::string, std::string>;
    Path folder;
    std::vector<std::string> files;
};

/// One metric of the machine's load.
struct LoadCurve {
    std::vector<double> seconds;
    std::vector<double> values;
};

/// The curves of readSystemLoad(), by metric.
struct ReadSystemLoad {
    static constexpr const char* name = "system-load";
    using Answer = std::map<std::string, LoadCurve>;
    Path folder;
    /// A longer curve keeps only the lowest and the highest point of each stretch.
    std::uint64_t mostPoints = UINT64_MAX;
};

/// The tags under which a run has logged media. It reads none of them.
struct ListMedia {
    static constexpr const char* name = "list-media";
    struct Answer {
        std::vector<MediaTag> tags;
        std::vector<std::int64_t> steps; ///< those of `tag`, ascending
    };
    std::string run;
    MediaTag tag;
};

/// What a run has logged under a tag at its last step up to `step`.
struct ReadMedia {
    static constexpr const char* name = "read-media";
    struct Found {
        std::int64_t step = 0;
        MediaContent content;
    };
    using Answer = std::optional<Found>;
    std::string run;
    MediaTag tag;
    std::int64_t step = 0;
};

} // namespace lathe
