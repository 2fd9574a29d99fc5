#include "base/size_limit.h"
#include "base/strings.h"
#include "text/formats/tokenizer_classes.h"
#include "text/formats/tokenizer_settings.h"
#include "text/formats/tokenizer_version1.h"
#include "text/sentence_piece.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr const char* tokenizerJsonName = "tokenizer.json";
/// The file name of a bare sentencepiece model, such as those that Lathe trains.
constexpr const char* sentencePieceName = "tokenizer.model";

/// The class for a folder whose first tokenizer file is `fileName`; "" for a sentencepiece model
/// that has none.
std::string classForFolder(const Path& folder, const std::string& fileName, const Json& settings)
{
    std::string name = tokenizerClassOf(folder, settings);
    if (!name.empty() || fileName == sentencePieceName)
        return name;
    return fileName == tokenizerJsonName ? genericTokenizerClass
                                         : TokenizerClass::usualFor(fileName);
}

TokenizerStages readWithGenericClass(const Path& file, const Json& settings)
{
    TokenizerStages stages = readTokenizerJson(file);
    stages.addedTokens =
        DeclaredTokens(file.parent_path(), settings, Json::object(), stages.addedTokens)
            .addTo(stages.addedTokens, stages.model->vocabulary());
    return stages;
}

TokenizerStages readWithClass(const Path& folder, const std::string& fileName,
                              const std::string& name, const Json& settings)
{
    const bool hasJson = fileName == tokenizerJsonName;
    const TokenizerClass* known = TokenizerClass::find(name);
    if (known == nullptr && name != genericTokenizerClass)
        throw FormatFault(msg("its tokenizer_class is %1, which Lathe does not have, and another "
                              "class would give other ids",
                              inQuotes(name)));
    if (!hasJson && (known == nullptr || known->vocabularyFile.empty() ||
                     !std::filesystem::exists(folder / known->vocabularyFile)))
        throw FormatFault(msg("its tokenizer_class is %1, for which Lathe needs a tokenizer.json. "
                              "Transformers' save_pretrained writes one",
                              inQuotes(name)));
    if (known == nullptr)
        return readWithGenericClass(folder / fileName, settings);

    const Json defaults = known->defaultTokens();
    if (!hasJson) {
        const DeclaredTokens tokens(folder, settings, defaults, {});
        return known->stages(
            readVocabularyPieces(folder / known->vocabularyFile, tokens, DataRules::Current),
            settings, tokens);
    }
    TokenizerPieces pieces = readJsonPieces(folder / fileName);
    if (pieces.kind != known->kind)
        throw FormatFault(msg(
            "it is not the kind of tokenizer that its tokenizer_class, %1, reads. To use the file "
            "as it stands, set tokenizer_class to PreTrainedTokenizerFast in tokenizer_config.json",
            inQuotes(name)));
    DeclaredTokens tokens(folder, settings, defaults, pieces.addedTokens);
    return known->stages(std::move(pieces), settings, std::move(tokens));
}

} // namespace

std::vector<Path> tokenizerFiles(const Path& folder, DataRules rules)
{
    std::vector<Path> files;
    const auto addPresent = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) {
            if (std::filesystem::exists(folder / name))
                files.push_back(folder / name);
        }
    };
    addPresent({tokenizerJsonName});
    const bool hasJson = !files.empty();
    if (!hasJson)
        addPresent(
            {"vocab.txt", "vocab.json", "sentencepiece.bpe.model", "spm.model", sentencePieceName});
    if (files.empty())
        return files;
    const bool current = tokenizerRulesFor(folder, rules) == DataRules::Current;
    if (!hasJson)
        addPresent({"merges.txt"});
    if (!hasJson || current)
        addPresent({tokenizerConfigName, "added_tokens.json"});
    if (current)
        addPresent({"special_tokens_map.json"});
    return files;
}

TokenizerStages readTokenizerFolder(const Path& folder, std::string fileName, DataRules rules)
{
    if (fileName.empty())
        fileName = tokenizerFiles(folder, rules).at(0).filename();
    const Path file = folder / fileName;
    if (tokenizerRulesFor(folder, rules) == DataRules::Version1)
        return fileName == tokenizerJsonName   ? readTokenizerJson(file)
               : fileName == sentencePieceName ? SentencePiece(readFile(file)).stages()
                                               : readVersion1Vocabulary(file);

    const Json settings = readSettingsFile(folder / tokenizerConfigName);
    if (settings.contains("fast_tokenizer_files"))
        throw FormatFault(msg("Lathe does not support its setting 'fast_tokenizer_files'"));
    const std::string name = classForFolder(folder, fileName, settings);
    if (name.empty())
        return SentencePiece(readFile(file)).stages();
    TokenizerStages stages = readWithClass(folder, fileName, name, settings);
    // A model that is not given token types reads type 0 throughout.
    if (const Json inputs = settings.value("model_input_names", Json());
        inputs.is_array() && std::ranges::count(inputs, Json("token_type_ids")) == 0)
        stages.pairFormat.secondSegment = false;
    return stages;
}

std::map<std::string, std::string> portableTokenizerFiles(const Path& folder, DataRules rules)
{
    std::vector<Path> files = tokenizerFiles(folder, rules);
    if (files.empty())
        throw InputError(msg("%1 has no tokenizer: none of tokenizer.json, vocab.txt, vocab.json "
                             "and sentencepiece.bpe.model is there.",
                             folder));
    const std::string first = files[0].filename();
    if (first == sentencePieceName)
        return {{first, readFile(files[0])}};

    Json settings = readSettingsFile(folder / tokenizerConfigName);
    if (tokenizerRulesFor(folder, rules) == DataRules::Version1)
        settings = version1Settings(files[0]);
    else
        settings["tokenizer_class"] = classForFolder(folder, first, settings);
    settings.erase("auto_map"); // it names Python files that are not copied
    settings["truncation_side"] = "right";
    settings["padding_side"] = "right";

    // Older libraries read the vocabulary files even beside a tokenizer.json.
    for (const char* name :
         {"vocab.txt", "vocab.json", "merges.txt", "sentencepiece.bpe.model", "spm.model"}) {
        if (first == tokenizerJsonName && std::filesystem::exists(folder / name))
            files.push_back(folder / name);
    }
    std::map<std::string, std::string> contents;
    for (const Path& file : files) {
        requireSmallFile(file);
        contents[file.filename()] = readFile(file);
    }
    contents[tokenizerConfigName] = dumpJson(settings) + "\n";
    return contents;
}

} // namespace lathe
