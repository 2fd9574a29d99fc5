#pragma once

#include "workspace/api/file_transfer.h"

namespace lathe {

// The local side of Workspace::browse(), download() and upload().

Listing listPath(const Path& path, const PageRequest& wanted);
FilePiece readFilePiece(const Path& file, std::uint64_t offset);
/// Stores a file as `workspace`/uploads/HASH/NAME. Processes and threads may call it at once.
UploadState receiveUpload(const Path& workspace, const UploadPiece& piece);

} // namespace lathe
