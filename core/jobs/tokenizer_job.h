#pragma once

#include "corpus/tokenizer_training.h"
#include "jobs/shared_options.h"
#include "jobs/text_options.h"

namespace lathe {

/// `job: tokenizer`
struct TokenizerJob {
    static constexpr const char* typeName = "tokenizer";

    RunOptions run;
    Path corpus;
    TokenizerRecipe recipe;
    PartOptions parts;

    void describe(OptionSet& set);
    static JobType type();
};

} // namespace lathe
