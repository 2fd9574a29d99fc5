#pragma once

#include "base/json.h"
#include "text/sentence_piece.h"

#include <array>
#include <map>

// The output folders of the corpus, tokenizer and encode jobs. Their readers throw InputError.
namespace lathe {

inline constexpr std::array<const char*, 3> splitNames{"train", "validation", "test"};
inline constexpr std::size_t maxSources = 256;

inline constexpr const char* corpusFormat = "lathe_corpus_v1";
inline constexpr const char* tokenizerFormat = "lathe_tokenizer_v1";

enum class FolderKind { Corpus, Tokenizer, TokenData, Other };

/// Recognizes a folder by its file names alone, so that a damaged one is still recognized.
FolderKind kindOfFolder(const Path& folder);

/// Reads a folder's manifest.json. Throws InputError if the folder is of another kind, is
/// unfinished, or needs a newer Lathe.
Json readManifest(const Path& folder, FolderKind kind);

/// The path and hash that a manifest's input_sha256 records for the file called `name`. Nothing
/// unless exactly one entry has that file name.
std::optional<std::pair<Path, std::string>> recordedInput(const Json& manifest,
                                                          const std::string& name);

using SourceCounts = std::map<std::string, std::int64_t>;

/// A corpus folder, as its manifest.json and stats.json describe it.
struct CorpusFolder {
    struct Split {
        std::int64_t sentences = 0;
        std::int64_t characters = 0;
        SourceCounts sources;
    };

    Path path;
    Json manifest;
    std::array<Split, 3> splits;

    static CorpusFolder read(const Path& folder);

    Path textFile(std::size_t split) const;
    Path rowFile(std::size_t split) const;
    /// The files that a tokenizer records as its inputs: the text files, the manifest and the
    /// statistics.
    std::vector<Path> trainingFiles() const;
    /// The sorted names of the sources in all splits. A source's id is its index in this list.
    std::vector<std::string> sourceNames() const;
};

/// A trained tokenizer whose model, manifest and statistics agree.
struct TokenizerFolder {
    struct Split {
        std::int64_t sentences = 0;
        std::int64_t characters = 0;
        std::int64_t contentTokens = 0;
        std::int64_t storedTokens = 0; ///< with BOS and EOS
    };

    Path path;
    Json manifest;
    SentencePiece model;
    std::array<Split, 3> splits;

    static TokenizerFolder read(const Path& folder);

    std::vector<Path> files() const;
};

Json toJson(const SpecialIds& ids);
SpecialIds specialIdsFromJson(const Json& json);

/// The version of the sentencepiece library that Lathe trains tokenizers with.
std::string sentencePieceVersion();

/// The SHA-256 of the running program, which a manifest records as its script_sha256.
std::string programHash();

} // namespace lathe
