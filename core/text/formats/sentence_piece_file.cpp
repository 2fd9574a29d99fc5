#include "text/formats/sentence_piece_file.h"

#include "base/error.h"
#include "text/character_map.h"

#include <protozero/pbf_reader.hpp>

namespace lathe {
namespace {

using protozero::pbf_reader;
using protozero::pbf_wire_type;

/// The first field with that number and type.
std::optional<pbf_reader> fieldOf(pbf_reader message, std::uint32_t number, pbf_wire_type type)
{
    return message.next(number, type) ? std::optional(message) : std::nullopt;
}

std::string bytesField(const pbf_reader& message, std::uint32_t number)
{
    auto field = fieldOf(message, number, pbf_wire_type::length_delimited);
    return field ? field->get_string() : "";
}

template <typename Value>
void readVarint(const pbf_reader& message, std::uint32_t number, Value& value)
{
    if (auto field = fieldOf(message, number, pbf_wire_type::varint))
        value = static_cast<Value>(field->get_int32());
}

SentencePieceFile parseModelMessage(const std::string& bytes)
{
    SentencePieceFile file;
    for (pbf_reader model(bytes); model.next(1, pbf_wire_type::length_delimited);) {
        const pbf_reader piece = model.get_message();
        auto score = fieldOf(piece, 2, pbf_wire_type::fixed32);
        file.pieces.push_back({bytesField(piece, 1), score ? score->get_float() : 0});
        readVarint(piece, 3, file.pieces.back().use);
    }
    const std::string trainer = bytesField(pbf_reader(bytes), 2);
    readVarint(pbf_reader(trainer), 3, file.algorithm);
    readVarint(pbf_reader(trainer), 24, file.spaceIsSuffix);
    readVarint(pbf_reader(trainer), 35, file.byteFallback);
    const std::string normalizer = bytesField(pbf_reader(bytes), 3);
    file.characterMap = bytesField(pbf_reader(normalizer), 2);
    readVarint(pbf_reader(normalizer), 3, file.addsPrefix);
    readVarint(pbf_reader(normalizer), 4, file.squeezesSpaces);
    readVarint(pbf_reader(normalizer), 5, file.marksSpaces);
    const std::string denormalizer = bytesField(pbf_reader(bytes), 5);
    file.rewritesDecodedText = !bytesField(pbf_reader(denormalizer), 2).empty();
    return file;
}

/// Checks a model's character maps before the sentencepiece library reads them. It takes the last
/// of a repeated field, so all are checked.
void requireSoundMaps(const std::string& bytes)
{
    for (const std::uint32_t rules : {3, 5}) {
        for (pbf_reader model(bytes); model.next(rules, pbf_wire_type::length_delimited);) {
            for (pbf_reader spec = model.get_message();
                 spec.next(2, pbf_wire_type::length_delimited);)
                const CharacterMap checked(spec.get_string());
        }
    }
}

} // namespace

SentencePieceFile SentencePieceFile::parse(const std::string& bytes)
{
    try {
        requireSoundMaps(bytes);
        if (SentencePieceFile file = parseModelMessage(bytes); !file.pieces.empty())
            return file;
    } catch (const protozero::exception&) {
        throw FormatFault(msg("it is cut, or it is not a sentencepiece model"));
    }
    throw FormatFault(msg("it is not a sentencepiece model"));
}

} // namespace lathe
