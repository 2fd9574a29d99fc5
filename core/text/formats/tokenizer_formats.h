#pragma once

#include "text/formats/declared_tokens.h"
#include "text/tokenizer.h"

// Readers of the tokenizer file formats. They throw FormatFault, to which Tokenizer::load adds the
// file's name.
namespace lathe {

/// What a tokenizer class of Transformers takes from a vocabulary file or a tokenizer.json.
/// It builds all other stages itself.
struct TokenizerPieces {
    ModelKind kind = ModelKind::Other;
    Vocabulary vocabulary;
    std::vector<double> scores;                              ///< of a unigram model, by id
    std::vector<std::pair<std::string, std::string>> merges; ///< of a BPE model
    std::string characterMap;                                ///< sentencepiece's normalisation
    std::vector<std::string> controlTokens;                  ///< of a sentencepiece model
    std::vector<AddedToken> addedTokens;                     ///< of a tokenizer.json
    PairFormat pairFormat;                                   ///< of a tokenizer.json

    void addScored(std::string_view piece, double score)
    {
        vocabulary.add(piece, std::ssize(scores));
        scores.push_back(score);
    }
};

/// The stages of a tokenizer.json, exactly as the file has them.
TokenizerStages readTokenizerJson(const Path& file);
TokenizerPieces readJsonPieces(const Path& file);

/// Reads the pieces of vocab.txt, of vocab.json and the merges.txt beside it, or of XLM-R's
/// sentencepiece.bpe.model.
TokenizerPieces readVocabularyPieces(const Path& file, const DeclaredTokens& tokens,
                                     DataRules rules);

/// Reads a model folder's tokenizer, with the folder's settings. `fileName` is the vocabulary to
/// read, or "" for the first of tokenizerFiles().
TokenizerStages readTokenizerFolder(const Path& folder, std::string fileName, DataRules rules);

/// Splits "left right" at its space.
std::pair<std::string, std::string> parseMerge(std::string_view line);

} // namespace lathe
