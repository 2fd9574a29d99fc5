#pragma once

#include "merges/merge_base.h"

namespace lathe {

inline constexpr const char* pairScoresFileName = "scores.safetensors";

/// The score of one adjacent token pair in a sentence, and whether and why it merged.
struct EdgeVerdict {
    enum class Outcome { Forbidden, Unwanted, Beaten, Chosen };

    Outcome outcome = Outcome::Forbidden;
    std::int32_t pair = PairIndex::absent;
    float hashed = 0;
    float language = 0;
    float lowRank = 0;
    float marginal = 0;
    bool beatenByLeft = false;
    bool beatenByRight = false;

    float score() const { return hashed + lowRank + language; }
};

/// The three parts of every pair's score at one step of training.
struct PairScores {
    std::vector<float> hashed;  ///< by pair
    std::vector<float> lowRank; ///< by pair
    std::vector<float> bias;    ///< by language

    static PairScores read(const Path& file, const MergeBase& base);
    void write(const Path& file) const;

    float score(std::size_t pair, std::size_t language) const
    {
        return hashed[pair] + lowRank[pair] + bias[language];
    }
    /// An EdgeVerdict for each pair of adjacent tokens in the sentence.
    std::vector<EdgeVerdict> explainEdges(const MergeBase& base,
                                          const TokenizedSentence& sentence) const;
};

} // namespace lathe
