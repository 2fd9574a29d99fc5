#pragma once

#include "jobs/evaluated_rows.h"
#include "jobs/merges/retrieval_mistakes.h"
#include "runs/question_context.h"
#include "text/vocabulary.h"

namespace lathe {

// What a merges run answers through Workspace::ask().

/// The sentences of a run's data that are nearest to a typed one.
struct NearestAnswer {
    struct Neighbour {
        std::string text;
        std::string language;
        float cosine = 0;
    };

    std::string language;            ///< of the typed sentence
    std::vector<std::string> tokens; ///< the text of each, merged ones whole
    std::vector<TokenId> ids;        ///< merged ones from `vocabulary` on
    TokenId vocabulary = 0;
    std::vector<Neighbour> neighbours; ///< in the other languages, the nearest first
    std::size_t searched = 0;
    std::int64_t step = 0;
};

/// Searches with the best weights so far.
struct FindNearest {
    static constexpr const char* name = "nearest";
    using Answer = NearestAnswer;

    std::string text;
};

/// The mistakes that a finished run has kept, of which there are at most 2,000.
struct ListRetrievalMistakes {
    static constexpr const char* name = "retrieval-mistakes";
    using Answer = std::vector<RetrievalMistake>;

    std::string split;
};

RunAnswerers mergesAnswerers();
EvaluatedRows evaluatedRetrieval(const RunFolder& run, const std::string& split);

} // namespace lathe
