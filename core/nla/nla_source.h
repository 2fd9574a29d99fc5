#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <optional>

namespace lathe {

inline constexpr const char* nlaFileName = "nla_meta.yaml";

/// A sidecar's text, and where it came from.
struct SidecarText {
    std::string origin; ///< a path or a URL
    std::string text;
};

bool isRemoteSource(const std::string& source);

/// The source without a slice such as "@[0:100]".
std::string withoutSlice(const std::string& source);

/// Where a local model's or data set's sidecar is, or would be. A YAML file is its own.
Path nlaSidecarPath(const std::string& source);

/// Reads a source's sidecar, if it has one. For a URL, only that file is fetched, and never cached.
std::optional<SidecarText> findNlaSidecar(const std::string& source, const Progress& progress);

} // namespace lathe
