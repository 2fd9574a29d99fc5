#pragma once

#include "text/formats/sentence_piece_file.h"
#include "text/tokenizer.h"

#include <span>

namespace sentencepiece {
class SentencePieceProcessor;
}

namespace lathe {

/// The ids of a sentencepiece model's special tokens; -1 for one that the model lacks.
struct SpecialIds {
    TokenId pad = 0;
    TokenId unknown = 1;
    TokenId begin = 2;
    TokenId end = 3;

    bool contains(TokenId id) const
    {
        return id == pad || id == unknown || id == begin || id == end;
    }
    bool operator==(const SpecialIds&) const = default;
};

/// A sentencepiece model. Threads may share it.
///
/// The sentencepiece library checks the file and decodes, but Lathe encodes: the library shows
/// neither its lattice nor its merges, its versions break ties differently, and it is slower.
class SentencePiece {
public:
    /// Parses the bytes of a .model file. Throws FormatFault.
    explicit SentencePiece(const std::string& bytes);

    const SentencePieceFile& file() const { return m_file; }
    SpecialIds specialIds() const;
    /// The stages of a Tokenizer that gives this model's ids.
    TokenizerStages stages() const;

    /// Whether the library's Decode would give exactly `text`, which is UTF-8, for these ids.
    bool restores(std::span<const TokenId> ids, std::string_view text) const;
    std::string decode(std::span<const TokenId> ids) const;

private:
    SentencePieceFile m_file;
    std::shared_ptr<sentencepiece::SentencePieceProcessor> m_library;
    TokenId m_unknown = 0;
    std::string m_surfaces; ///< the text of each piece in turn, and then padding
    std::vector<std::uint32_t> m_surfaceStarts{0}; ///< offsets by id, then the end
};

} // namespace lathe
