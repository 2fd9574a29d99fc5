#pragma once

#include <string>
#include <vector>

namespace lathe {

/// What sentencepiece writes for a space.
inline constexpr std::string_view spaceMarker = "▁";

/// The content of a sentencepiece .model file, with the enum values and defaults of its protobuf.
struct SentencePieceFile {
    enum class Algorithm { Unigram = 1, Bpe, Word, Character };
    enum class Use { Normal = 1, Unknown, Control, UserDefined, Unused, Byte };

    struct Entry {
        std::string text;
        float score = 0;
        Use use = Use::Normal;
    };

    std::vector<Entry> pieces; ///< by id
    Algorithm algorithm = Algorithm::Unigram;
    bool byteFallback = false;
    bool spaceIsSuffix = false;
    std::string characterMap;
    bool addsPrefix = true;
    bool squeezesSpaces = true;
    bool marksSpaces = true;
    bool rewritesDecodedText = false;

    /// Parses the bytes of a .model file. Throws FormatFault.
    static SentencePieceFile parse(const std::string& bytes);
};

} // namespace lathe
