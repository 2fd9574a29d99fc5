#include "data/corpus/cleaning.h"

#include "base/encoding.h"
#include "base/packing.h"
#include "base/random.h"
#include "base/strings.h"
#include "data/corpus/file_cursor.h"
#include "data/corpus/text_source.h"
#include "text/formats/sentence_piece_file.h"
#include "text/unicode.h"

namespace lathe {
namespace {

std::string cleanedLine(std::string_view line, bool trim)
{
    // Concatenated files have byte order marks in the middle.
    for (std::size_t before = 0; before != line.size();) {
        before = line.size();
        line.remove_prefix(markLength(line));
        line = trim ? withoutTrailingSpace(withoutLeadingSpace(line)) : line;
    }
    return toNormalForm(line, NormalForm::Nfc);
}

Disposition dispositionOf(const Sentence& sentence, const CleaningRules& rules)
{
    if (withoutLeadingSpace(sentence.text).empty())
        return Disposition::Empty;
    if (sentence.text.find(spaceMarker) != std::string_view::npos)
        return Disposition::SpaceMarker;
    const auto characters = static_cast<std::int64_t>(characterCount(sentence.text));
    if (characters < rules.minCharacters)
        return Disposition::Short;
    if (rules.maxCharacters > 0 && characters > rules.maxCharacters)
        return Disposition::Long;
    const Digest key = !sentence.document.empty()                 ? digestOf(sentence.document)
                       : !rules.trim && rules.splitsByTrimmedText ? sentence.trimmedHash()
                                                                  : sentence.hash;
    std::string_view bytes(key.data(), key.size());
    const double draw = Random{rules.seed, unpack<std::int64_t>(bytes)}.uniform();
    return draw < rules.testFraction                              ? Disposition::Test
           : draw < rules.testFraction + rules.validationFraction ? Disposition::Validation
                                                                  : Disposition::Train;
}

} // namespace

Digest Sentence::trimmedHash() const
{
    return digestOf(cleanedLine(text, true));
}

std::pair<std::string, std::int64_t> cleanBatch(std::string_view batch, const CleaningRules& rules)
{
    std::string packed;
    std::int64_t count = 0;
    while (!batch.empty()) {
        const SourceRow row = takeSourceRow(batch);
        for (const std::string& line :
             splitAt(replaced(replaced(row.text, "\r\n", "\n"), "\r", "\n"), '\n')) {
            const std::string text = cleanedLine(line, rules.trim);
            const Sentence sentence{.hash = digestOf(text), .text = text, .document = row.document};
            pack(packed, dispositionOf(sentence, rules));
            pack(packed, sentence.hash);
            pack(packed, row.line);
            packText(packed, text);
            packText(packed, row.document);
            ++count;
        }
    }
    return {std::move(packed), count};
}

Sentence takeSentence(std::string_view& sentences)
{
    return {unpack<Disposition>(sentences), unpack<Digest>(sentences),
            unpack<std::int64_t>(sentences), unpackText(sentences), unpackText(sentences)};
}

} // namespace lathe
