#pragma once

#include "base/json.h"
#include "text/tokenizer.h"

// How models and runs of format version 1 read a tokenizer: a tokenizer.json as it stands, and a
// vocabulary file with the class that it came with.
namespace lathe {

/// `rules`, or Version1 for a model folder whose sidecar has version 1.
DataRules tokenizerRulesFor(const Path& folder, DataRules rules);

/// A tokenizer_config.json under which the current rules, and Transformers, give the ids that
/// version 1 gave for this tokenizer.json or vocabulary file.
Json version1Settings(const Path& file);

/// The stages of version 1 for vocab.txt, vocab.json or sentencepiece.bpe.model.
TokenizerStages readVersion1Vocabulary(const Path& file);

} // namespace lathe
