#pragma once

#include "base/progress.h"
#include "merges/merge_record.h"
#include "text/tokenizer.h"

namespace lathe {

/// Whether the path is a tokenizer's file, or a folder with one, by the names alone.
bool holdsTokenizer(const Path& path);

/// Loads the tokenizer of a file, a model folder, a tokenizer folder, a run's folder, token data,
/// or a hub name.
Tokenizer loadTokenizer(const std::string& location, const Progress& progress);

/// The record of a run that learns merges, or a model folder with learned merges; nothing for any
/// other place.
std::optional<MergeRecord> mergeRecordAt(const Path& location);

} // namespace lathe
