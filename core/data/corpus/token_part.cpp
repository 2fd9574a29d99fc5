#include "data/corpus/token_part.h"

#include "base/packing.h"
#include "base/strings.h"
#include "data/corpus/file_cursor.h"

#include <algorithm>

namespace lathe {
namespace {

void packTokens(const TokenIds& ids, const SpecialIds& special, std::size_t width,
                std::string& bytes)
{
    const auto packToken = [&](TokenId id) {
        if (width == 2)
            pack(bytes, static_cast<std::uint16_t>(id));
        else
            pack(bytes, id);
    };
    packToken(special.begin);
    std::ranges::for_each(ids, packToken);
    packToken(special.end);
}

/// A row's fault as a part stores it: the message as JSON, or no bytes for a good row.
std::string packedFault(const Message& fault)
{
    return fault.empty() ? std::string() : dumpJson(messageAsJson(fault), -1);
}

/// The reverse of packedFault(). A resumed run's parts may hold a fault as plain text.
Message unpackedFault(std::string_view bytes)
{
    return bytes.starts_with('{') ? messageFromJson(Json::parse(bytes)) : verbatim(bytes);
}

} // namespace

std::size_t tokenWidth(std::size_t vocabularySize)
{
    return vocabularySize > 65536 ? 4 : 2;
}

void unpackTokens(std::string_view bytes, std::size_t width, TokenIds& ids)
{
    ids.resize(bytes.size() / width);
    for (TokenId& id : ids)
        id = width == 2 ? unpack<std::uint16_t>(bytes) : unpack<TokenId>(bytes);
}

EncodedRow takeEncodedRow(std::string_view& part)
{
    return {unpack<std::uint64_t>(part), unpack<std::uint8_t>(part), unpackText(part),
            unpackedFault(unpackText(part))};
}

RowEncoder::RowEncoder(const SentencePiece& model, std::vector<std::string> sources)
    : m_model(model), m_tokenizer(model.stages()), m_special(model.specialIds()),
      m_sources(std::move(sources))
{
}

std::pair<std::string, std::int64_t> RowEncoder::encode(std::uint64_t position,
                                                        std::string_view lines) const
{
    const std::uint64_t end = position + lines.size();
    const std::size_t width = tokenWidth(m_model.file().pieces.size());
    CorpusRowParser parser;
    std::string part;
    std::string tokens;
    std::int64_t count = 0;
    for (; !lines.empty(); ++count) {
        pack(part, end - lines.size());
        CorpusRow row = parser.parse(takeLine(lines));
        const auto source = std::lower_bound(m_sources.begin(), m_sources.end(), row.source);
        if (row.fault.empty() && (source == m_sources.end() || *source != row.source))
            row.fault = msg("the source %1 is not in stats.json", inQuotes(row.source));
        tokens.clear();
        if (row.fault.empty()) {
            const TokenIds ids = m_tokenizer.encode(row.text);
            row.fault = faultOf(ids, row.text);
            packTokens(ids, m_special, width, tokens);
        }
        pack(part, static_cast<std::uint8_t>(source - m_sources.begin()));
        packText(part, row.fault.empty() ? tokens : std::string_view());
        packText(part, packedFault(row.fault));
    }
    return {std::move(part), count};
}

Message RowEncoder::faultOf(const TokenIds& ids, std::string_view text) const
{
    const auto special =
        std::ranges::find_if(ids, [&](TokenId id) { return m_special.contains(id); });
    if (special != ids.end())
        return msg("the text gives the special token %1",
                   inQuotes(m_model.file().pieces[*special].text));
    return m_model.restores(ids, text) ? Message() : roundTripFault(m_model, ids, text);
}

Message roundTripFault(const SentencePiece& model, const TokenIds& ids, std::string_view text)
{
    if (text.find(spaceMarker) != text.npos)
        return msg("the text holds U+2581, which comes back from its tokens as a space");
    return msg("the text comes back from its tokens as %1", inQuotes(model.decode(ids)));
}

} // namespace lathe
