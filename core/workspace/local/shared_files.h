#pragma once

#include "workspace/api/file_transfer.h"

namespace lathe {

// The local side of Workspace::browse() and download().

Listing listPath(const Path& path, const PageRequest& wanted);
FilePiece readFilePiece(const Path& file, std::uint64_t offset, std::uint64_t count);

} // namespace lathe
