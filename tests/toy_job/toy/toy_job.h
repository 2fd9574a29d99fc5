#pragma once

#include "options/job.h"
#include "options/shared_options.h"

namespace lathe {

/// The least that a job needs: this one repeats a word.
struct ToyJob {
    static constexpr const char* typeName = "toy";

    RunOptions run;
    std::string word;
    std::int64_t repeats = 2;

    void describe(OptionSet& set);
    static JobType type();
};

} // namespace lathe
