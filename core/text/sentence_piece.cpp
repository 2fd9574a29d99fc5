#include "text/sentence_piece.h"

#include "base/error.h"
#include "base/strings.h"
#include "text/character_map.h"
#include "text/piece_trie.h"

#include <sentencepiece_processor.h>

#include <algorithm>
#include <cstring>

namespace lathe {
namespace {

using Processor = sentencepiece::SentencePieceProcessor;
using PieceUse = SentencePieceFile::Use;

/// restores() copies pieces in blocks of this size, to avoid a branch on a short piece's length.
constexpr std::size_t surfaceBlock = 32;

/// Encodes through the sentencepiece library, for the rare models of whole words, of single
/// characters, or of BPE with pieces marked as unused.
class LibraryModel : public WordModel {
public:
    LibraryModel(Vocabulary pieces, TokenId unknown, std::shared_ptr<Processor> library)
        : WordModel(ModelKind::Other, std::move(pieces)), m_unknown(unknown),
          m_library(std::move(library))
    {
    }

    std::optional<TokenId> unknownId() const override { return m_unknown; }

    void encode(std::string_view word, TokenIds& ids, WordTrace* trace) const override
    {
        const auto encoded = m_library->EncodeAsImmutableProto(word);
        for (const auto& piece : encoded.pieces())
            append({piece.begin(), piece.end(), static_cast<TokenId>(piece.id())}, ids, trace);
    }

private:
    TokenId m_unknown;
    std::shared_ptr<Processor> m_library;
};

/// Applies the character map, except to user-defined symbols, and then the rules for spaces.
class SentencePieceNormalizer {
public:
    explicit SentencePieceNormalizer(const SentencePieceFile& file)
        : m_map(file.characterMap), m_space(file.marksSpaces ? spaceMarker : " "),
          m_rewrites(!file.characterMap.empty() || file.squeezesSpaces),
          m_squeezes(file.squeezesSpaces), m_prefix(file.addsPrefix && !file.spaceIsSuffix),
          m_suffix(file.addsPrefix && file.spaceIsSuffix)
    {
        PieceTrie::Entries symbols;
        for (const auto& entry : file.pieces) {
            if (entry.use == PieceUse::UserDefined)
                symbols.emplace_back(entry.text, 0);
        }
        m_symbols = PieceTrie(symbols);
    }

    std::string operator()(std::string_view text) const
    {
        for (std::string_view rest = text;
             m_squeezes && !rest.empty() && takeRewritten(rest) == " ";)
            text = rest;
        if (text.empty())
            return {};
        std::string normal = replaced(m_rewrites ? rewritten(text) : text, " ", m_space);
        normal.insert(0, m_prefix ? m_space : "");
        while (m_squeezes && normal.ends_with(m_space))
            normal.resize(normal.size() - m_space.size());
        return normal.append(m_suffix ? m_space : "");
    }

private:
    std::string_view takeRewritten(std::string_view& text) const
    {
        std::size_t symbol = 0;
        m_symbols.forEachPrefix(text, [&](std::size_t length, TokenId id) {
            symbol = id == noToken ? symbol : length;
        });
        auto [length, replacement] = m_map.longestMatch(symbol > 0 ? "" : text);
        if (length == 0)
            replacement = text.substr(0, length = symbol > 0 ? symbol : leadLength(text));
        text.remove_prefix(length);
        return replacement;
    }

    std::string rewritten(std::string_view text) const
    {
        std::string result;
        result.reserve(text.size());
        while (!text.empty()) {
            std::string_view part = takeRewritten(text);
            while (m_squeezes && part.starts_with(' ') && (result.empty() || result.ends_with(' ')))
                part.remove_prefix(1);
            result += part;
        }
        return result;
    }

    CharacterMap m_map;
    PieceTrie m_symbols;
    std::string_view m_space;
    bool m_rewrites;
    bool m_squeezes;
    bool m_prefix;
    bool m_suffix;
};

UnigramOptions unigramOptionsOf(const SentencePieceFile& file, TokenId unknown)
{
    UnigramOptions options{
        .unknown = unknown, .byteFallback = file.byteFallback, .singlePrecision = true};
    for (const auto& [text, score, use] : file.pieces) {
        const double bonus = 0.1 * static_cast<double>(text.size() - 1);
        options.scores.push_back(use == PieceUse::Normal        ? score
                                 : use == PieceUse::UserDefined ? bonus
                                                                : noScore);
    }
    return options;
}

/// Derives merges from a sentencepiece BPE model, which lists none: any two adjacent pieces that
/// spell a third are merged, the best score first.
BpeOptions bpeOptionsOf(const SentencePieceFile& file, const Vocabulary& pieces, TokenId unknown)
{
    BpeOptions options{.unknown = file.pieces[unknown].text,
                       .fuseUnknown = true,
                       .byteFallback = file.byteFallback};
    std::vector<const SentencePieceFile::Entry*> order;
    for (const auto& entry : file.pieces) {
        if (entry.use == PieceUse::Normal)
            order.push_back(&entry);
        else if (entry.use == PieceUse::UserDefined)
            options.wholeSymbols.push_back(entry.text);
    }
    std::stable_sort(order.begin(), order.end(),
                     [](const auto* one, const auto* other) { return one->score > other->score; });
    const auto isNormal = [&](std::string_view half) {
        const auto id = pieces.find(half);
        return id && file.pieces[*id].use == PieceUse::Normal;
    };
    for (int place = 0, rank = 0; place < std::ssize(order); ++place) {
        rank = order[place]->score == order[rank]->score ? rank : place;
        const std::string_view text = order[place]->text;
        for (std::size_t cut = 1; cut < text.size(); ++cut) {
            if (isNormal(text.substr(0, cut)) && isNormal(text.substr(cut))) {
                options.merges.emplace_back(text.substr(0, cut), text.substr(cut));
                options.ranks.push_back(rank);
            }
        }
    }
    return options;
}

} // namespace

SentencePiece::SentencePiece(const std::string& bytes)
    : m_file(SentencePieceFile::parse(bytes)), m_library(std::make_shared<Processor>())
{
    // The library's unk_id() goes by name, and is -1 when another piece is called <unk>.
    const auto unknown =
        std::ranges::find(m_file.pieces, PieceUse::Unknown, &SentencePieceFile::Entry::use);
    if (unknown == m_file.pieces.end() || !m_library->LoadFromSerializedProto(bytes).ok())
        throw FormatFault(msg("it is not a sentencepiece model"));
    m_unknown = static_cast<TokenId>(unknown - m_file.pieces.begin());
    for (const auto& [text, score, use] : m_file.pieces) {
        if (use == PieceUse::Byte)
            m_surfaces += byteOfPiece(text).value();
        else if (use != PieceUse::Control && use != PieceUse::Unknown)
            m_surfaces += replaced(text, spaceMarker, " ");
        m_surfaceStarts.push_back(static_cast<std::uint32_t>(m_surfaces.size()));
    }
    m_surfaces.append(surfaceBlock, '\0');
}

SpecialIds SentencePiece::specialIds() const
{
    return {m_library->pad_id(), m_unknown, m_library->bos_id(), m_library->eos_id()};
}

TokenizerStages SentencePiece::stages() const
{
    Vocabulary pieces;
    for (std::int64_t id = 0; id < std::ssize(m_file.pieces); ++id)
        pieces.add(m_file.pieces[id].text, id);
    const bool hasUnused =
        std::ranges::count(m_file.pieces, PieceUse::Unused, &SentencePieceFile::Entry::use) > 0;
    TokenizerStages stages{.normalizers = {SentencePieceNormalizer(m_file)}};
    if (m_file.algorithm == SentencePieceFile::Algorithm::Unigram) {
        stages.model = makeUnigram(std::move(pieces), unigramOptionsOf(m_file, m_unknown));
    } else if (m_file.algorithm == SentencePieceFile::Algorithm::Bpe && !hasUnused) {
        const BpeOptions options = bpeOptionsOf(m_file, pieces, m_unknown);
        stages.model = makeBpe(std::move(pieces), options);
    } else {
        stages.normalizers.clear();
        stages.model = std::make_unique<LibraryModel>(std::move(pieces), m_unknown, m_library);
    }
    return stages;
}

bool SentencePiece::restores(std::span<const TokenId> ids, std::string_view text) const
{
    if (m_file.rewritesDecodedText || m_file.spaceIsSuffix)
        return decode(ids) == text;
    thread_local std::string spelled;
    spelled.resize(std::max(spelled.size(), text.size() + surfaceBlock));
    bool dropsSpace = m_file.addsPrefix || m_file.squeezesSpaces;
    std::size_t size = 0;
    for (const TokenId id : ids) {
        std::size_t start = m_surfaceStarts[id];
        const std::size_t end = m_surfaceStarts[id + 1];
        if (start == end) // it stands for no text
            return decode(ids) == text;
        if (dropsSpace && m_file.pieces[id].text.starts_with(spaceMarker))
            ++start;
        dropsSpace = dropsSpace && start == end && m_file.squeezesSpaces;
        if (size + end - start > text.size())
            return false;
        for (std::size_t done = 0; start + done < end; done += surfaceBlock)
            std::memcpy(&spelled[size + done], &m_surfaces[start + done], surfaceBlock);
        size += end - start;
    }
    return text == std::string_view(spelled.data(), size);
}

std::string SentencePiece::decode(std::span<const TokenId> ids) const
{
    return m_library->DecodeIds(std::vector<int>(ids.begin(), ids.end()));
}

} // namespace lathe
