#pragma once

#include "data/corpus/cleaning.h"
#include "data/corpus/text_source.h"
#include "jobs/text_options.h"
#include "options/shared_options.h"

namespace lathe {

/// The options of `job: corpus`, which cleans, deduplicates and splits text.
struct CorpusJob {
    static constexpr const char* typeName = "corpus";

    RunOptions run;
    Json sources;       ///< by name, a path, or `path` with keys that override those of `reading`
    TextSource reading; ///< how every source is read
    CleaningRules rules;
    PartOptions parts;

    void describe(OptionSet& set);
    static JobType type();

    /// The sources in the job's order. Of two equal sentences, the one in the earlier source is
    /// kept.
    std::vector<TextSource> textSources() const;
    static std::string fingerprintKey(const TextSource& source)
    {
        return "data.sources." + source.name;
    }
};

RunState buildCorpus(RunContext& run);
Example workshopNotesExample();

} // namespace lathe
