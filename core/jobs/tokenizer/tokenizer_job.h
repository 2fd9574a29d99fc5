#pragma once

#include "data/corpus/tokenizer_training.h"
#include "jobs/text_options.h"
#include "options/shared_options.h"

namespace lathe {

/// The options of `job: tokenizer`, which trains a sentencepiece model on a corpus.
struct TokenizerJob {
    static constexpr const char* typeName = "tokenizer";

    RunOptions run;
    Path corpus;
    TokenizerRecipe recipe;
    PartOptions parts;

    void describe(OptionSet& set);
    static JobType type();
};

RunState trainAndMeasureTokenizer(RunContext& run);

} // namespace lathe
