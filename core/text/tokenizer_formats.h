#pragma once

#include "text/tokenizer.h"

// Each throws with the cause alone; Tokenizer::load adds the file's name.
namespace lathe {

TokenizerStages readTokenizerJson(const Path& file);

// The files that came before tokenizer.json, with the settings in the folder beside them.
TokenizerStages readBertVocabulary(const Path& file);
TokenizerStages readRobertaVocabulary(const Path& file);
TokenizerStages readXlmRobertaModel(const Path& file);

/// Splits "left right" at its space.
std::pair<std::string, std::string> parseMerge(std::string_view line);

} // namespace lathe
