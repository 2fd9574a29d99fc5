#pragma once

#include "data/corpus/folders.h"
#include "jobs/text_options.h"
#include "options/shared_options.h"

namespace lathe {

/// The options of `job: encode`, which turns a corpus into token ids.
struct EncodeJob {
    static constexpr const char* typeName = "encode";

    RunOptions run;
    Path corpus;
    Path tokenizer;
    PartOptions parts;

    void describe(OptionSet& set);
    static JobType type();
};

/// Every input file of an encode job, each with its key in the fingerprint.
std::vector<std::pair<std::string, Path>> encodingInputs(const CorpusFolder& corpus,
                                                         const TokenizerFolder& tokenizer);

RunState encodeCorpus(RunContext& run);

} // namespace lathe
