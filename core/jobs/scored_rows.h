#pragma once

#include "base/wire/page.h"
#include "jobs/scored_table.h"
#include "runs/question_context.h"

// The questions of a finished run that has scored the rows of a user's table.
namespace lathe {

/// The first call reads all the rows, and the others find them kept.
struct ReadScoredColumns {
    static constexpr const char* name = "scored-columns";
    using Answer = std::vector<std::string>;
};

/// Rows to show. Long cells are cut.
struct ListScoredRows {
    static constexpr const char* name = "scored-rows";
    using Answer = Page<std::vector<std::string>>;

    RowSelection selection;
    PageRequest page;
};

/// As ScoredTable::write(), to a file on the workspace's machine.
struct SaveScoredRows {
    static constexpr const char* name = "save-scored-rows";
    using Answer = std::uint64_t;

    Path file;
    std::string filter;
};

/// `read` is called only for a finished run.
RunAnswerers scoredRowAnswerers(ScoredTable (*read)(const RunFolder&, const Progress&));

} // namespace lathe
