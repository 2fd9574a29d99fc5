#pragma once

#include "base/wire/page.h"
#include "merges/pair_scores.h"

namespace lathe {

// Questions for Workspace::inspect() about learned merges. Their location is that of a tokenizer
// for which OpenTokenizer has found some: a run's folder or a model folder.

/// What is known of a tokenizer's learned merges at every training step.
struct LearnedMergeFacts {
    std::vector<std::string> languages;
    bool merging = true; ///< false for a baseline that was trained with model.merging off
    std::string sample;  ///< a sentence of the run's data, or ""
    Message problem;     ///< why the merges cannot be read
};

/// The training steps that have scores, as MergeRecord::steps(). More appear while a run trains.
struct ListMergeSteps {
    static constexpr const char* name = "merge-steps";
    using Answer = std::vector<std::int64_t>;

    std::string location;
};

/// A sentence's base tokens, and the score of each adjacent pair.
struct SentenceEdges {
    std::size_t language = 0;
    std::vector<std::string> tokens; ///< the VocabularyEntry::text of each
    std::vector<EdgeVerdict> edges;
};

struct ScoreSentenceEdges {
    static constexpr const char* name = "sentence-edges";
    using Answer = SentenceEdges;

    std::string location;
    std::int64_t step = 0;
    std::string text;
    std::optional<std::size_t> language; ///< detected if not given
};

/// A pair of tokens that occurs in one language and scores above 0 in it.
struct LearnedMerge {
    std::size_t pair = 0; ///< its index in MergeBase::pairs, which is the same at every step
    std::string left;     ///< the VocabularyEntry::text of its first token
    std::string right;
    float score = 0;
    std::int32_t count = 0;            ///< in that language's training text
    std::vector<std::string> examples; ///< a few sentences with it, those in that language first
};

struct LearnedMergePage {
    Page<LearnedMerge> merges;
    std::optional<std::size_t> followedRow; ///< where `followedPair` is in the whole list, if it is
};

/// Merges that tie in the order are listed by their pair's index.
struct ListLearnedMerges {
    static constexpr const char* name = "learned-merges";
    using Answer = LearnedMergePage;
    enum class Order { Text, Score, Count };

    std::string location;
    std::int64_t step = 0;
    std::size_t language = 0;
    Order order = Order::Score;
    bool descending = true;
    std::optional<std::size_t> followedPair;
    PageRequest page;
};

} // namespace lathe
