#pragma once

#include "options/job.h"

// The questions of a run whose pairs of records a user can label.
namespace lathe {

/// A pair of records, and why it has its score. The log-odds of the score are the sum of `prior`,
/// the fields' weights and the three terms after them, unless a label decides the pair.
struct ExplainedPair {
    struct Field {
        std::string name;
        std::string left;
        std::string right;
        double weight = 0;
    };

    std::string leftId;
    std::string rightId;
    std::uint32_t leftRecord = 0;
    std::uint32_t rightRecord = 0;
    double score = 0;
    bool isMatch = false;
    bool isDecidedByLabel = false;
    double prior = 0;
    std::vector<Field> fields;
    double context = 0; ///< from its rivals, or from the other records of its clusters
    double learned = 0; ///< from the model that the labels trained
    double encoder = 0; ///< from the cross-encoder
};

/// The precision of a run's matches, from the answers for a random sample of them.
struct SampledPrecision {
    std::int64_t answered = 0;
    std::int64_t correct = 0;
    double lower = 0; ///< of the 95% Wilson interval
    double upper = 1;
};

/// How far a run's review has come.
struct ReviewState {
    std::int64_t given = 0; ///< the labels that the run had itself
    std::int64_t yes = 0;   ///< these two count those too
    std::int64_t no = 0;
    std::int64_t unsure = 0;
    SampledPrecision precision;
    Path labelsFile; ///< "" before the first answer
};

/// The pairs without an answer that are most worth one, or the next of the random sample.
struct NextForReview {
    static constexpr const char* name = "review.next";
    struct Answer {
        std::vector<ExplainedPair> pairs;
        ReviewState state;
    };

    std::uint64_t count = 1;
    bool fromSample = false;
};

enum class ReviewAnswer { Yes, No, Unsure, None };

/// Stores the answer for a pair, in place of any earlier one. It is on disk when the call returns.
struct AnswerPair {
    static constexpr const char* name = "review.answer";
    using Answer = ReviewState;

    std::string leftId;
    std::string rightId;
    ReviewAnswer answer = ReviewAnswer::None;
};

/// The job that learns from the labels so far: the run's own job again, or one that fine-tunes a
/// cross-encoder. It names a copy of the labels, which later answers leave as it is.
struct JobFromAnswers {
    static constexpr const char* name = "review.job";
    using Answer = Job;

    bool trainsEncoder = false;
};

} // namespace lathe
