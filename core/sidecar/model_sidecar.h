#pragma once

#include "base/json.h"

#include <optional>

namespace lathe {

inline constexpr const char* sidecarFileName = "lathe_meta.yaml";

/// What a model's weights do not say: how to build its input and how to read its output.
struct ModelSidecar {
    std::string job;
    std::string run; ///< the id of the run that trained it
    std::int64_t step = 0;
    std::string baseModel;
    std::vector<std::string> fields; ///< of the record text, if it has any; or the input columns
    std::int64_t maxLength = 0;
    double threshold = 0.5;
    Json fingerprint = Json::object();
    std::vector<std::string> classes;   ///< of a classifier, which has no length and no threshold
    std::vector<std::string> languages; ///< of learned merges, which have neither, nor fields

    void write(const Path& folder) const;
    /// Nothing when the folder has no sidecar; InputError when it has a damaged one.
    static std::optional<ModelSidecar> read(const Path& folder);
};

} // namespace lathe
