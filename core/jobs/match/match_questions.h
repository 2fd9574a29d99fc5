#pragma once

#include "base/wire/page.h"
#include "jobs/match/match_store.h"

// What a finished match run answers, beside the questions of jobs/review_questions.h.
namespace lathe {

struct ReadMatchAbout {
    static constexpr const char* name = "match.about";
    using Answer = MatchAbout;
};

/// A pair in a list, with each record's compared cells as one short text.
struct PairLine {
    std::uint64_t number = 0; ///< for ExplainPair
    double score = 0;
    bool isMatch = false;
    std::string left;
    std::string right;
};

/// The matches from the least sure up, or the other candidates from the likeliest down.
struct ListPairsByScore {
    static constexpr const char* name = "match.by_score";
    using Answer = Page<PairLine>;

    bool matches = true;
    PageRequest page;
};

/// The candidates of one record, the likeliest first.
struct ListCandidatesOf {
    static constexpr const char* name = "match.candidates";
    using Answer = Page<PairLine>;

    std::uint32_t record = 0;
    PageRequest page;
};

struct ExplainPair {
    static constexpr const char* name = "match.explain";
    using Answer = ExplainedPair;

    std::uint64_t number = 0;
};

struct RecordLine {
    std::uint32_t record = 0;
    bool isLeft = true;
    std::string id;
    std::optional<std::int64_t> cluster;
    std::string text;
};

/// The records whose id is `text`, then up to a thousand that have it in a compared cell.
struct FindRecords {
    static constexpr const char* name = "match.find";
    using Answer = Page<RecordLine>;

    std::string text;
    PageRequest page;
};

/// The records of that record's cluster.
struct ListClusterOf {
    static constexpr const char* name = "match.cluster";
    using Answer = Page<RecordLine>;

    std::uint32_t record = 0;
    PageRequest page;
};

} // namespace lathe
