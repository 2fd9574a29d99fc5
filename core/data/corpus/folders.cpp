#include "data/corpus/folders.h"

#include "base/hash.h"
#include "base/strings.h"
#include "data/datasets/splits.h"

#include <set>

namespace lathe {
namespace {

SentencePiece readModel(const Path& file, const std::string& recordedHash)
{
    const std::string bytes = readFile(file);
    if (hashOf(bytes) != recordedHash)
        throw InputError(
            msg("%1 is not the model that its manifest records: the hashes differ.", file));
    try {
        return SentencePiece(bytes);
    } catch (const InputError& error) {
        throw InputError(msg("Cannot use %1: %2.", file, error.message()));
    }
}

void requireUsableSpecialIds(const SpecialIds& recorded, const TokenizerFolder& tokenizer)
{
    const std::set ids{recorded.pad, recorded.unknown, recorded.begin, recorded.end};
    if (recorded != tokenizer.model.specialIds() || ids.size() != 4 || *ids.begin() < 0)
        throw InputError(msg("%1 has the special_ids %2, and the model has %3. They must be the "
                             "same four different ids.",
                             tokenizer.path / "manifest.json", dumpJson(toJson(recorded), -1),
                             dumpJson(toJson(tokenizer.model.specialIds()), -1)));
}

void readTokenizerStatistics(TokenizerFolder& tokenizer)
{
    const Path file = tokenizer.path / "stats.json";
    const Json stats = readJsonFile(file);
    try {
        const std::size_t pieces = tokenizer.model.file().pieces.size();
        if (stats.at("actual_vocab_size") != pieces)
            throw InputError(msg("%1 has an actual_vocab_size of %2, but the model has %3 pieces.",
                                 file, stats.at("actual_vocab_size").dump(), pieces));
        for (std::size_t i = 0; i < splitNames.size(); ++i) {
            const Json& split = stats.at("splits").at(splitNames[i]);
            for (const char* fault : {"unknown_tokens", "roundtrip_mismatches"}) {
                if (split.at(fault) != 0)
                    throw InputError(msg("%1 counts %2 %3 in %4, so this tokenizer loses text.",
                                         file, split.at(fault).dump(), fault,
                                         splitTitle(splitNames[i])));
            }
            tokenizer.splits[i] = {split.at("sentences"), split.at("characters"),
                                   split.at("tokens_without_special_tokens"),
                                   split.at("tokens_with_bos_eos_per_sentence")};
        }
    } catch (const Json::exception& error) {
        throw damagedValue(file, error);
    }
}

InputError wrongKindOfFolder(const Path& folder, FolderKind wanted)
{
    const auto index = static_cast<std::size_t>(wanted);
    const std::array names{msg("a corpus"), msg("a trained tokenizer"), msg("token data")};
    const std::array advice{msg("Give the output folder of a corpus run."),
                            msg("Give the output folder of a tokenizer run."),
                            msg("Give the output folder of an encode run.")};
    const bool isRun = kindOfFolder(folder / "output") == wanted;
    return InputError(
        sentences({std::filesystem::exists(folder)
                       ? msg("%1 is not %2.", folder, names[index])
                       : msg("%1 is missing, and should be %2.", folder, names[index]),
                   isRun ? msg("Add /output to the path.") : advice[index]}));
}

} // namespace

FolderKind kindOfFolder(const Path& folder)
{
    const auto has = [&](const char* name) { return pathExists(folder / name); };
    if (has("train.tokens.bin") || has("train.offsets.bin"))
        return FolderKind::TokenData;
    if (has("tokenizer.vocab") || (has("tokenizer.model") && has("manifest.json")))
        return FolderKind::Tokenizer;
    return has("train.jsonl") && (has("train.txt") || has("manifest.json")) ? FolderKind::Corpus
                                                                            : FolderKind::Other;
}

Json readManifest(const Path& folder, FolderKind kind)
{
    if (kindOfFolder(folder) != kind)
        throw wrongKindOfFolder(folder, kind);
    const Path file = folder / "manifest.json";
    Json manifest = readJsonFile(file);
    if (!manifest.is_object() || manifest.value("status", Json()) != Json("complete"))
        throw InputError(
            msg("%1 does not have the status complete, so the folder is unfinished.", file));
    const std::string format = manifest.value("format", Json()).dump();
    if (format.starts_with("\"lathe_") && !format.ends_with("_v1\""))
        throw InputError(msg("%1 has the format %2, which needs a newer Lathe.", file, format));
    return manifest;
}

std::optional<std::pair<Path, std::string>> recordedInput(const Json& manifest,
                                                          const std::string& name)
{
    std::vector<std::pair<Path, std::string>> found;
    const Json inputs = manifest.value("input_sha256", Json::object());
    for (const auto& [key, hash] : inputs.items()) {
        if (const Path path = replaced(key, "\\", "/"); path.filename() == name && hash.is_string())
            found.emplace_back(key, hash.get<std::string>());
    }
    return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

CorpusFolder CorpusFolder::read(const Path& folder)
{
    CorpusFolder corpus{folder};
    corpus.manifest = readManifest(folder, FolderKind::Corpus);
    const Json stats = readJsonFile(folder / "stats.json");
    try {
        for (std::size_t i = 0; i < splitNames.size(); ++i) {
            const Json& split = stats.at("splits").at(splitNames[i]);
            corpus.splits[i].sentences = split.at("sentences");
            corpus.splits[i].characters = split.at("characters");
            corpus.splits[i].sources = split.at("primary_sources").get<SourceCounts>();
        }
    } catch (const Json::exception& error) {
        throw damagedValue(folder / "stats.json", error);
    }
    return corpus;
}

Path CorpusFolder::textFile(std::size_t split) const
{
    return path / (std::string(splitNames[split]) + ".txt");
}

Path CorpusFolder::rowFile(std::size_t split) const
{
    return path / (std::string(splitNames[split]) + ".jsonl");
}

std::vector<Path> CorpusFolder::trainingFiles() const
{
    return {textFile(0), textFile(1), textFile(2), path / "manifest.json", path / "stats.json"};
}

std::vector<std::string> CorpusFolder::sourceNames() const
{
    std::set<std::string> names;
    for (const Split& split : splits) {
        for (const auto& [name, count] : split.sources)
            names.insert(name);
    }
    return {names.begin(), names.end()};
}

TokenizerFolder TokenizerFolder::read(const Path& folder)
{
    const Json manifest = readManifest(folder, FolderKind::Tokenizer);
    try {
        SentencePiece model = readModel(folder / "tokenizer.model", manifest.at("model_sha256"));
        TokenizerFolder tokenizer{folder, manifest, std::move(model)};
        requireUsableSpecialIds(specialIdsFromJson(manifest.at("special_ids")), tokenizer);
        readTokenizerStatistics(tokenizer);
        return tokenizer;
    } catch (const Json::exception& error) {
        throw damagedValue(folder / "manifest.json", error);
    }
}

std::vector<Path> TokenizerFolder::files() const
{
    return {path / "tokenizer.model", path / "manifest.json", path / "stats.json"};
}

Json toJson(const SpecialIds& ids)
{
    return {{"pad", ids.pad}, {"unk", ids.unknown}, {"bos", ids.begin}, {"eos", ids.end}};
}

SpecialIds specialIdsFromJson(const Json& json)
{
    return {json.at("pad"), json.at("unk"), json.at("bos"), json.at("eos")};
}

std::string sentencePieceVersion()
{
    return LATHE_SENTENCEPIECE_VERSION;
}

std::string programHash()
{
    return Hasher().addFile("/proc/self/exe").finish();
}

} // namespace lathe
