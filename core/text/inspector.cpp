#include "text/inspector.h"

#include "text/formats/sentence_piece_file.h"
#include "text/unicode.h"

#include <algorithm>
#include <map>

namespace lathe {
namespace {

/// A byte's position: the number of letters before it, and its offset within its character.
using LetterPlace = std::pair<std::size_t, std::size_t>;

std::vector<LetterPlace> letterPlaces(std::string_view text)
{
    std::vector<LetterPlace> places;
    std::size_t letters = 0;
    forEachCharacter(text, [&](Character character) {
        for (std::size_t byte = 0; byte < character.bytes.size(); ++byte)
            places.emplace_back(letters, byte);
        forEachCharacter(toNormalForm(toUtf8(character.code), NormalForm::Nfkd),
                         [&](Character part) { letters += isBaseCharacter(part.code) ? 1 : 0; });
    });
    places.emplace_back(letters, 0);
    return places;
}

/// A token's start and end, and its length if it has no letter to be compared by.
using LetterSpan = std::tuple<LetterPlace, LetterPlace, std::size_t>;

std::vector<LetterSpan> letterSpans(const Explanation& explanation)
{
    const std::vector<LetterPlace> places = letterPlaces(explanation.text);
    std::vector<LetterSpan> spans;
    spans.reserve(explanation.tokens.size());
    for (const Piece& token : explanation.tokens)
        spans.emplace_back(places[token.begin], places[token.end],
                           places[token.begin] == places[token.end] ? token.end - token.begin : 0);
    return spans;
}

} // namespace

Inspector::Inspector(Tokenizer tokenizer) : m_tokenizer(std::move(tokenizer))
{
    const TokenizerStages& stages = m_tokenizer.stages();
    std::map<TokenId, std::string> added;
    for (const AddedToken& token : stages.addedTokens)
        added[token.id] = token.text;
    std::vector<std::size_t> offsets;
    for (const auto& [piece, id] : stages.model->vocabulary()) {
        const auto byte = stages.byteLevel ? std::nullopt : byteOfPiece(piece);
        if (!added.contains(id))
            m_entries.push_back({id, piece, byte ? std::string(1, *byte) : restored(piece, offsets),
                                 stages.model->scoreOf(id), byte.has_value()});
    }
    for (const auto& [id, text] : added)
        m_entries.push_back({id, text, text});
    std::ranges::sort(m_entries, {}, &VocabularyEntry::id);
}

Message Inspector::kindName() const
{
    constexpr std::array names{"WordPiece", "BPE", "unigram", "sentencepiece"};
    const Message name = verbatim(names[static_cast<std::size_t>(kind())]);
    return m_tokenizer.stages().byteLevel ? msg("byte-level %1", name) : name;
}

const VocabularyEntry& Inspector::entry(TokenId id) const
{
    static const VocabularyEntry none{noToken};
    const auto found = std::ranges::lower_bound(m_entries, id, {}, &VocabularyEntry::id);
    return found != m_entries.end() && found->id == id ? *found : none;
}

/// A word with its space markers and byte-level characters turned back into the original bytes.
/// `offsets` gets the position in the result of each byte of the word, and of its end.
std::string Inspector::restored(std::string_view word, std::vector<std::size_t>& offsets) const
{
    std::string text;
    offsets.clear();
    forEachCharacter(word, [&](Character character) {
        const std::size_t start = text.size();
        if (const auto byte = byteOfPrintable(character.code);
            byte && m_tokenizer.stages().byteLevel)
            text += *byte;
        else
            text += character.bytes == spaceMarker ? " " : character.bytes;
        for (std::size_t byte = 0; byte < character.bytes.size(); ++byte)
            offsets.push_back(std::min(start + byte, text.size()));
    });
    offsets.push_back(text.size());
    return text;
}

void Inspector::appendWord(const WordTrace& trace, Explanation& explanation) const
{
    const std::size_t start = explanation.text.size();
    std::vector<std::size_t> offsets;
    explanation.text += restored(trace.word, offsets);
    const auto moved = [&](Piece piece) {
        piece.begin = start + offsets[piece.begin];
        piece.end = start + offsets[piece.end];
        return piece;
    };
    std::ranges::transform(trace.tokens, std::back_inserter(explanation.tokens), moved);
    std::ranges::transform(trace.steps, std::back_inserter(explanation.steps), moved);
}

Explanation Inspector::explain(std::string_view text) const
{
    std::vector<WordTrace> words;
    const TokenIds ids = m_tokenizer.encode(text, &words);
    Explanation explanation{kind()};
    const auto appendAddedTokens = [&](std::size_t end) {
        while (explanation.tokens.size() < end) {
            const TokenId id = ids[explanation.tokens.size()];
            const std::size_t start = explanation.text.size();
            explanation.text += entry(id).text;
            explanation.tokens.push_back({start, explanation.text.size(), id, noScore, true});
            explanation.steps.push_back(explanation.tokens.back());
        }
    };
    for (const WordTrace& word : words) {
        appendAddedTokens(word.tokensBefore);
        appendWord(word, explanation);
    }
    appendAddedTokens(ids.size());
    return explanation;
}

std::vector<bool> disagreements(const Explanation& own, const Explanation& other)
{
    const std::vector<LetterSpan> ownSpans = letterSpans(own);
    std::vector<LetterSpan> otherSpans = letterSpans(other);
    std::ranges::sort(otherSpans);
    std::vector<bool> differs(ownSpans.size());
    for (std::size_t i = 0; i < differs.size(); ++i)
        differs[i] = !std::ranges::binary_search(otherSpans, ownSpans[i]);
    return differs;
}

} // namespace lathe
