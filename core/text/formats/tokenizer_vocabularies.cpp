#include "base/encoding.h"
#include "base/error.h"
#include "base/size_limit.h"
#include "base/strings.h"
#include "text/formats/sentence_piece_file.h"
#include "text/formats/tokenizer_formats.h"
#include "text/unicode.h"

#include <simdjson.h>

namespace lathe {
namespace {

std::vector<std::string> linesOf(const Path& file)
{
    requireSmallFile(file);
    std::vector<std::string> lines = splitAt(readTextFile(file), '\n');
    if (lines.back().empty())
        lines.pop_back();
    for (std::string& line : lines) {
        if (line.ends_with('\r'))
            line.pop_back();
    }
    return lines;
}

TokenizerPieces readWordPieceList(const Path& file, DataRules rules)
{
    TokenizerPieces pieces{.kind = ModelKind::WordPiece};
    std::int64_t id = 0;
    for (const std::string_view line : linesOf(file))
        pieces.vocabulary.add(rules == DataRules::Version1 ? line : withoutTrailingSpace(line),
                              id++);
    return pieces;
}

TokenizerPieces readBytePairs(const Path& file)
{
    TokenizerPieces pieces{.kind = ModelKind::Bpe};
    simdjson::dom::parser parser;
    requireSmallFile(file);
    const simdjson::dom::object entries = parser.parse(readFile(file));
    for (const auto entry : entries)
        pieces.vocabulary.add(entry.key, entry.value);
    for (const std::string& line : linesOf(file.parent_path() / "merges.txt")) {
        if (!line.starts_with("#version") && !line.empty())
            pieces.merges.push_back(parseMerge(line));
    }
    return pieces;
}

TokenizerPieces readXlmRobertaModel(const Path& file, const DeclaredTokens& tokens)
{
    requireSmallFile(file);
    const SentencePieceFile model = SentencePieceFile::parse(readFile(file));
    TokenizerPieces pieces{.kind = ModelKind::Unigram, .characterMap = model.characterMap};
    // These four replace sentencepiece's first three, which moves every other id up by one.
    for (const char* key : {"bos_token", "pad_token", "eos_token", "unk_token"})
        pieces.addScored(tokens.special(key), 0);
    for (std::size_t id = 0; id < model.pieces.size(); ++id) {
        if (id >= 3)
            pieces.addScored(model.pieces[id].text, model.pieces[id].score);
        if (model.pieces[id].use == SentencePieceFile::Use::Control)
            pieces.controlTokens.push_back(model.pieces[id].text);
    }
    pieces.addScored(tokens.special("mask_token"), 0);
    return pieces;
}

TokenizerPieces readDebertaModel(const Path& file)
{
    requireSmallFile(file);
    const SentencePieceFile model = SentencePieceFile::parse(readFile(file));
    TokenizerPieces pieces{.kind = ModelKind::Unigram, .characterMap = model.characterMap};
    for (const SentencePieceFile::Entry& piece : model.pieces)
        pieces.addScored(piece.text, piece.score);
    return pieces;
}

} // namespace

std::pair<std::string, std::string> parseMerge(std::string_view line)
{
    const std::vector<std::string> parts = splitAt(line, ' ');
    if (parts.size() != 2)
        throw FormatFault(msg("the merge %1 is not two pieces", inQuotes(line)));
    return {parts[0], parts[1]};
}

TokenizerPieces readVocabularyPieces(const Path& file, const DeclaredTokens& tokens,
                                     DataRules rules)
{
    if (file.filename() == "vocab.txt")
        return readWordPieceList(file, rules);
    if (file.filename() == "spm.model")
        return readDebertaModel(file);
    return file.filename() == "vocab.json" ? readBytePairs(file)
                                           : readXlmRobertaModel(file, tokens);
}

} // namespace lathe
