#pragma once

#include "base/data_rules.h"
#include "base/progress.h"
#include "data/corpus/folders.h"

namespace lathe {

/// The sentencepiece training options that a job can set. Lathe fixes the others.
struct TokenizerRecipe {
    std::string type = "unigram"; ///< or "bpe"
    std::int64_t vocabularySize = 16384;
    bool shrinkToFit = false;
    double coverage = 0.9995;
    std::int64_t longestPiece = 16; ///< characters
    bool splitDigits = false;
    bool addPrefix = false;
    /// Normalizes to NFKC, lower case and single spaces, so decoding does not restore the text.
    bool folds = false;
    std::int64_t maxSentences = 2'000'000;
    std::int64_t seed = 0;
    DataRules rules = DataRules::Current; ///< Version1 lets the library skip lines with U+2585
};

/// A tokenizer's training file, with one sentence on each line.
struct TrainingText {
    Path file;
    std::int64_t sentences = 0;
    std::int64_t characters = 0;
};

/// Trains a sentencepiece model and returns its bytes. The same text and recipe give the same
/// model. Training runs in a child process, since the library cannot be interrupted and exits on
/// some input. The child writes the model to the file `scratch`.
std::string trainTokenizer(const TrainingText& text, const TokenizerRecipe& recipe,
                           const Path& scratch, const Progress& progress);

/// The content of tokenizer.vocab: each piece and its score, with a tab between.
std::string vocabularyListing(const SentencePieceFile& model);

} // namespace lathe
