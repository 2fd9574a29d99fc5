#pragma once

#include "data/corpus/folders.h"

namespace lathe {

enum TokenDataFile : std::size_t { TokenFile, OffsetFile, RowFile, SourceFile };
inline constexpr std::array tokenFileSuffixes{"tokens.bin", "offsets.bin", "rows.bin",
                                              "sources.bin"};

std::string tokenFileName(std::size_t split, const char* suffix);

/// The expected sizes in bytes of a split's four files, indexed by TokenDataFile.
std::array<std::uint64_t, 4> tokenFileBytes(std::uint64_t sentences, std::uint64_t tokens,
                                            std::size_t width);

/// The fields of a token data manifest that depend only on the corpus and the tokenizer.
Json tokenDataManifest(const CorpusFolder& corpus, const TokenizerFolder& tokenizer);

/// The current locations of token data's corpus and tokenizer. An empty path means the location
/// that the manifest records.
struct MovedInputs {
    Path corpus;
    Path tokenizer;
};

/// One sentence of token data.
struct StoredSentence {
    TokenIds ids; ///< with BOS and EOS
    std::string source;
    std::uint64_t rowPosition = 0;
    std::vector<std::string> pieces; ///< none without the tokenizer
    std::optional<std::string> text; ///< decoded from the ids; none without the tokenizer
    std::optional<std::string> row;  ///< from the JSON Lines; none without the corpus
    std::vector<Message> notes;      ///< why a field is missing, or what does not match
};

/// A folder of token data, as its manifest describes it. Its readers throw InputError.
struct TokenData {
    struct Split {
        std::uint64_t sentences = 0;
        std::uint64_t storedTokens = 0;
    };

    Path path;
    Json manifest;
    std::size_t width = 2; ///< bytes per stored token
    TokenId vocabularySize = 0;
    SpecialIds special;
    std::vector<std::string> sources; ///< indexed by source id
    std::array<Split, 3> splits;

    Path corpus;
    Path tokenizer;

    static TokenData read(const Path& folder);
    void relocate(const MovedInputs& moved);

    Path file(std::size_t split, TokenDataFile which) const;
    /// Loads the tokenizer. Throws InputError if it is missing, or is not the one that encoded this
    /// data.
    SentencePiece model() const;
    /// Reads one sentence of a split. `index` counts from 0.
    StoredSentence sentence(std::size_t split, std::uint64_t index) const;
};

} // namespace lathe
