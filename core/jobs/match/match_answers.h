#pragma once

#include "jobs/scored_rows.h"
#include "runs/question_context.h"

namespace lathe {

/// The answers to match_questions.h and jobs/review_questions.h.
RunAnswerers matchAnswerers();

/// For two tables, each match with both records. For one, each record with its cluster, whether it
/// has a duplicate, and the score of its best.
ScoredTable readMatchedRows(const RunFolder& run, const Progress& progress);

} // namespace lathe
