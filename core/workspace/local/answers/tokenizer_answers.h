#pragma once

#include "workspace/api/tokenizer_questions.h"
#include "workspace/local/answers/inspection.h"

namespace lathe {

/// Reads a tokenizer's learned merges again, for OpenTokenizer. Nothing if it has none.
std::optional<LearnedMergeFacts> reloadLearnedMerges(const std::string& location,
                                                     RecentValues& recent);

// The lists that tokenizerAnswerers() adds to its own.
InspectionAnswerers learnedMergeAnswerers();
InspectionAnswerers lineTokenizerAnswerers();

} // namespace lathe
