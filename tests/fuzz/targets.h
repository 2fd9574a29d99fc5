#pragma once

#include "support/scratch.h"

#include <vector>

namespace lathe::fuzz {

/// A parser, and what its callers first do with the result. It reads only the file that it is
/// given: it prepares no job, and opens no path or address that the file names.
struct Target {
    std::string name;
    /// Throws Error for bytes that it refuses. Any other exception is a finding.
    void (*parse)(std::string_view bytes, const test::Scratch& scratch) = nullptr;
    std::vector<std::string> seeds; ///< small inputs that it accepts
};

std::vector<Target> allTargets();

Target safetensorsTarget();
Target eventsTarget();
Target wandbTarget();
Target mlflowFolderTarget();
Target mlflowDatabaseTarget();
Target tokenizerJsonTarget();
Target sentencePieceTarget();
Target npyTarget();
Target timeSeriesTarget();
Target tableTarget();
Target xlsxTarget();
Target odsTarget();
Target partsTarget();
Target jobTarget();
Target modelSidecarTarget();
Target nlaSidecarTarget();
Target hyperparametersTarget();
Target framesTarget();
Target wireValuesTarget();

/// Whether the target accepted the bytes. Any exception other than Error propagates.
bool accepts(const Target& target, std::string_view bytes, const test::Scratch& scratch);

/// Throws std::logic_error unless the parser has kept its promise.
void require(bool holds, const char* promise);

} // namespace lathe::fuzz
