#pragma once

#include "data/corpus/corpus_row.h"
#include "data/corpus/folders.h"

namespace lathe {

/// The bytes per stored token: 2, or 4 for a vocabulary of more than 65,536 pieces.
std::size_t tokenWidth(std::size_t vocabularySize);
/// Replaces `ids` with the tokens in `bytes`, which are little-endian and `width` bytes each.
void unpackTokens(std::string_view bytes, std::size_t width, TokenIds& ids);

/// The result of encoding one line of a corpus's JSON Lines file.
struct EncodedRow {
    std::uint64_t position = 0;
    std::uint8_t source = 0;
    std::string_view tokens; ///< as they are stored, with BOS and EOS
    Message fault;           ///< why there are no tokens; empty for a good row
};

/// Removes and returns the first row of a part that RowEncoder::encode() packed.
EncodedRow takeEncodedRow(std::string_view& part);

/// Tokenizes and checks the rows of a corpus. Threads may share one encoder.
class RowEncoder {
public:
    /// `model` must outlive the encoder. `sources` must be sorted.
    RowEncoder(const SentencePiece& model, std::vector<std::string> sources);

    /// Encodes `lines`, which start at byte `position` of their file. Returns the packed rows and
    /// their number.
    std::pair<std::string, std::int64_t> encode(std::uint64_t position,
                                                std::string_view lines) const;

private:
    Message faultOf(const TokenIds& ids, std::string_view text) const;

    const SentencePiece& m_model;
    Tokenizer m_tokenizer;
    SpecialIds m_special;
    std::vector<std::string> m_sources;
};

/// Why `ids` do not decode back to `text`, as a clause without a full stop.
Message roundTripFault(const SentencePiece& model, const TokenIds& ids, std::string_view text);

} // namespace lathe
