#pragma once

#include "runs/question_context.h"

namespace lathe {

/// The answers to match_questions.h and jobs/review_questions.h.
RunAnswerers matchAnswerers();

} // namespace lathe
