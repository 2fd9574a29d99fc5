#include "base/encoding.h"
#include "base/error.h"
#include "base/json.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "text/sentence_piece_file.h"
#include "text/tokenizer_formats.h"

#include <simdjson.h>

namespace lathe {
namespace {

Json settingsBeside(const Path& file, const char* name = "tokenizer_config.json")
{
    const Path path = file.parent_path() / name;
    return std::filesystem::exists(path) ? readJsonFile(path) : Json::object();
}

bool settingOr(const Json& settings, const char* key, bool fallback)
{
    return settings.contains(key) && !settings[key].is_null() ? settings[key].get<bool>()
                                                              : fallback;
}

std::vector<std::string> linesOf(const Path& file)
{
    std::vector<std::string> lines = splitAt(readTextFile(file), '\n');
    if (lines.back().empty())
        lines.pop_back();
    for (std::string& line : lines) {
        if (line.ends_with('\r'))
            line.pop_back();
    }
    return lines;
}

/// The model's special tokens, and whatever the folder's settings add or say about them.
std::vector<AddedToken> addedTokensBeside(const Path& file, const Vocabulary& vocabulary,
                                          std::initializer_list<const char*> specials)
{
    std::vector<AddedToken> tokens;
    const Json declared = settingsBeside(file).value("added_tokens_decoder", Json::object());
    for (const auto& item : declared.items()) {
        const Json& token = item.value();
        tokens.push_back({token.at("content").get<std::string>(),
                          static_cast<TokenId>(parseInteger(item.key()).value()),
                          settingOr(token, "single_word", false), settingOr(token, "lstrip", false),
                          settingOr(token, "rstrip", false), settingOr(token, "normalized", true)});
    }
    const Json added = declared.empty() ? settingsBeside(file, "added_tokens.json") : Json();
    for (const auto& item : added.items())
        tokens.push_back({.text = item.key(), .id = item.value(), .normalized = true});
    for (const char* special : specials) {
        const auto id = vocabulary.find(special);
        if (id && !declared.contains(std::to_string(*id)))
            tokens.push_back({special, *id});
    }
    return tokens;
}

TokenizerStages robertaStages(const Path& file, std::unique_ptr<WordModel> model)
{
    const Vocabulary& pieces = model->vocabulary();
    return {.addedTokens =
                addedTokensBeside(file, pieces, {"<s>", "</s>", "<pad>", "<unk>", "<mask>"}),
            .model = std::move(model),
            .pairFormat = PairFormat::roberta(pieces.require("<s>"), pieces.require("</s>"))};
}

} // namespace

std::pair<std::string, std::string> parseMerge(std::string_view line)
{
    const std::vector<std::string> parts = splitAt(line, ' ');
    if (parts.size() != 2)
        throw InputError("the merge " + inQuotes(line) + " is not two pieces");
    return {parts[0], parts[1]};
}

TokenizerStages readBertVocabulary(const Path& file)
{
    Vocabulary pieces;
    std::int64_t id = 0;
    for (const std::string& line : linesOf(file))
        pieces.add(line, id++);
    const Json settings = settingsBeside(file);
    const bool lowerCase = settingOr(settings, "do_lower_case", true);

    TokenizerStages stages;
    stages.addedTokens =
        addedTokensBeside(file, pieces, {"[CLS]", "[SEP]", "[PAD]", "[UNK]", "[MASK]"});
    stages.normalizers = {
        bertNormalizer({true, settingOr(settings, "tokenize_chinese_chars", true),
                        settingOr(settings, "strip_accents", lowerCase), lowerCase})};
    stages.splitters = {bertSplitter()};
    stages.pairFormat = PairFormat::bert(pieces.require("[CLS]"), pieces.require("[SEP]"));
    stages.model = makeWordPiece(std::move(pieces), {});
    return stages;
}

TokenizerStages readRobertaVocabulary(const Path& file)
{
    Vocabulary pieces;
    simdjson::dom::parser parser;
    const simdjson::dom::object entries = parser.parse(readFile(file));
    for (const auto entry : entries)
        pieces.add(entry.key, entry.value);
    BpeOptions options;
    for (const std::string& line : linesOf(file.parent_path() / "merges.txt")) {
        if (!line.starts_with("#version") && !line.empty())
            options.merges.push_back(parseMerge(line));
    }
    TokenizerStages stages = robertaStages(file, makeBpe(std::move(pieces), options));
    stages.splitters = {
        byteLevelSplitter(settingOr(settingsBeside(file), "add_prefix_space", false), true)};
    stages.byteLevel = true;
    return stages;
}

TokenizerStages readXlmRobertaModel(const Path& file)
{
    const SentencePieceFile model = SentencePieceFile::parse(readFile(file));
    Vocabulary pieces;
    UnigramOptions options{.unknown = 3};
    const auto addPiece = [&](std::string_view text, double score) {
        pieces.add(text, std::ssize(options.scores));
        options.scores.push_back(score);
    };
    // These four replace sentencepiece's first three, which moves every other id up by one.
    for (const char* special : {"<s>", "<pad>", "</s>", "<unk>"})
        addPiece(special, 0);

    for (std::size_t id = 3; id < model.pieces.size(); ++id)
        addPiece(model.pieces[id].text, model.pieces[id].score);
    addPiece("<mask>", 0);

    TokenizerStages stages = robertaStages(file, makeUnigram(std::move(pieces), options));
    if (!model.characterMap.empty())
        stages.normalizers = {characterMapNormalizer(model.characterMap)};
    stages.splitters = {spaceSplitter(), metaspaceSplitter("▁", Prepend::Always, true)};
    return stages;
}

} // namespace lathe
