#include "data/corpus/token_data.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/packing.h"
#include "base/strings.h"
#include "base/version.h"
#include "data/corpus/file_cursor.h"
#include "data/corpus/token_part.h"
#include "data/datasets/splits.h"

#include <algorithm>

namespace lathe {
namespace {

const char* tokenFormatName(std::size_t width)
{
    return width == 2 ? "vimeml_sentence_tokens_v1" : "lathe_sentence_tokens_u32_v1";
}

const char* tokenTypeName(std::size_t width)
{
    return width == 2 ? "uint16_le" : "uint32_le";
}

/// The manifest's sentencepiece_version. Lathe's own code encodes with unigram and BPE models, and
/// the sentencepiece library with all others.
std::string encoderVersion(const SentencePiece& model)
{
    return model.stages().model->kind() == ModelKind::Other ? sentencePieceVersion()
                                                            : "lathe-" + latheVersion();
}

InputError damagedTokenFile(const Path& file)
{
    return InputError(msg("%1 is cut or damaged. lathe verify says more.", file));
}

template <typename Number>
Number numberAt(const Path& file, std::uint64_t index)
{
    FileCursor cursor(file, index * sizeof(Number));
    std::string_view bytes = cursor.bytes(sizeof(Number));
    if (bytes.size() < sizeof(Number))
        throw damagedTokenFile(file);
    return unpack<Number>(bytes);
}

TokenIds storedIds(const TokenData& data, std::size_t split, std::uint64_t index)
{
    const auto begin = numberAt<std::uint64_t>(data.file(split, OffsetFile), index);
    const auto end = numberAt<std::uint64_t>(data.file(split, OffsetFile), index + 1);
    if (begin >= end || end > data.splits[split].storedTokens || end - begin > maxLineBytes)
        throw damagedTokenFile(data.file(split, OffsetFile));
    FileCursor tokens(data.file(split, TokenFile), begin * data.width);
    TokenIds ids;
    unpackTokens(tokens.bytes((end - begin) * data.width), data.width, ids);
    if (ids.size() != end - begin ||
        std::ranges::any_of(ids, [&](TokenId id) { return id < 0 || id >= data.vocabularySize; }))
        throw damagedTokenFile(tokens.path());
    return ids;
}

void addText(const TokenData& data, StoredSentence& sentence)
{
    const SentencePiece model = data.model();
    for (const TokenId id : sentence.ids)
        sentence.pieces.push_back(model.file().pieces[id].text);
    sentence.text = model.decode(sentence.ids);
}

void addRow(const Path& file, StoredSentence& sentence)
{
    FileCursor rows(file, sentence.rowPosition);
    sentence.row = rows.line().value_or("");
    CorpusRowParser parser;
    const CorpusRow row = parser.parse(*sentence.row);
    if (!row.fault.empty() || row.source != sentence.source ||
        (sentence.text && row.text != *sentence.text))
        sentence.notes.push_back(msg(
            "This is not the row that was encoded, so %1 or the token data has changed.", file));
}

} // namespace

std::string tokenFileName(std::size_t split, const char* suffix)
{
    return std::string(splitNames[split]) + "." + suffix;
}

std::array<std::uint64_t, 4> tokenFileBytes(std::uint64_t sentences, std::uint64_t tokens,
                                            std::size_t width)
{
    return {tokens * width, (sentences + 1) * 8, sentences * 8, sentences};
}

Json tokenDataManifest(const CorpusFolder& corpus, const TokenizerFolder& tokenizer)
{
    const std::size_t pieces = tokenizer.model.file().pieces.size();
    Json sourceIds = Json::object();
    for (const std::string& name : corpus.sourceNames())
        sourceIds.emplace(name, sourceIds.size());
    return {{"status", "complete"},
            {"format", tokenFormatName(tokenWidth(pieces))},
            {"vocab_size", pieces},
            {"token_dtype", tokenTypeName(tokenWidth(pieces))},
            {"offset_dtype", "uint64_le"},
            {"offset_unit", "tokens"},
            {"special_ids", toJson(tokenizer.model.specialIds())},
            {"sentencepiece_version", encoderVersion(tokenizer.model)},
            {"source_ids", sourceIds},
            {"sequence_policy", "A sequence is one whole sentence between BOS and EOS."},
            {"prediction_policy", "Each token predicts the next one of the same sequence."},
            {"provenance_policy",
             "Sequence i is line i of the corpus, from 0. rows.bin has the byte at "
             "which its JSON row starts, and sources.bin its source's id."},
            {"corpus_dir", corpus.path.string()},
            {"tokenizer_dir", tokenizer.path.string()},
            {"corpus_quality_mode", corpus.manifest.value("quality_mode", Json())},
            {"corpus_ready_for_lm_training",
             tokenizer.manifest.value("corpus_ready_for_lm_training", Json(false))},
            {"purpose", "Token data for training a language model."},
            {"native_threads_per_worker", 1}};
}

TokenData TokenData::read(const Path& folder)
{
    TokenData data{folder};
    const Json& manifest = data.manifest = readManifest(folder, FolderKind::TokenData);
    try {
        data.vocabularySize = manifest.at("vocab_size");
        data.width = tokenWidth(data.vocabularySize);
        for (const auto& [key, expected] : {std::pair("format", tokenFormatName(data.width)),
                                            {"token_dtype", tokenTypeName(data.width)}}) {
            if (const std::string value = manifest.at(key); value != expected)
                throw InputError(msg("%1 has the %2 %3, where %4 is expected.",
                                     folder / "manifest.json", key, inQuotes(value), expected));
        }
        data.special = specialIdsFromJson(manifest.at("special_ids"));
        data.sources.resize(manifest.at("source_ids").size());
        for (const auto& [name, id] : manifest.at("source_ids").items()) {
            if (id.get<std::size_t>() < data.sources.size())
                data.sources[id] = name;
        }
        for (std::size_t i = 0; i < splitNames.size(); ++i) {
            const Json& split = manifest.at("splits").at(splitNames[i]);
            data.splits[i] = {split.at("sentences"), split.at("stored_tokens")};
        }
        data.corpus = manifest.at("corpus_dir").get<std::string>();
        data.tokenizer = manifest.at("tokenizer_dir").get<std::string>();
    } catch (const Json::exception& error) {
        throw damagedValue(folder / "manifest.json", error);
    }
    return data;
}

void TokenData::relocate(const MovedInputs& moved)
{
    corpus = moved.corpus.empty() ? corpus : moved.corpus;
    tokenizer = moved.tokenizer.empty() ? tokenizer : moved.tokenizer;
}

Path TokenData::file(std::size_t split, TokenDataFile which) const
{
    return path / tokenFileName(split, tokenFileSuffixes[which]);
}

SentencePiece TokenData::model() const
{
    const Path modelFile =
        std::filesystem::is_regular_file(tokenizer) ? tokenizer : tokenizer / "tokenizer.model";
    const std::string bytes = readFile(modelFile);
    const auto recorded = recordedInput(manifest, "tokenizer.model");
    if (!recorded || recorded->second != hashOf(bytes))
        throw InputError(msg("%1 is not the tokenizer that made %2.", modelFile, path));
    SentencePiece loaded(bytes);
    if (std::ssize(loaded.file().pieces) != vocabularySize)
        throw InputError(
            msg("%1 does not have the tokenizer's vocab_size.", path / "manifest.json"));
    return loaded;
}

StoredSentence TokenData::sentence(std::size_t split, std::uint64_t index) const
{
    if (index >= splits[split].sentences)
        throw InputError(
            msg("There is no sentence %1: %2 has %3, counted from 0.", index,
                splitTitle(splitNames[split]),
                countOf(static_cast<std::int64_t>(splits[split].sentences), "sentence")));
    StoredSentence found{storedIds(*this, split, index)};
    const auto source = numberAt<std::uint8_t>(file(split, SourceFile), index);
    if (source >= sources.size())
        throw damagedTokenFile(file(split, SourceFile));
    found.source = sources[source];
    found.rowPosition = numberAt<std::uint64_t>(file(split, RowFile), index);
    const auto attempt = [&](const auto& add) {
        try {
            add();
        } catch (const Error& error) {
            found.notes.push_back(error.message());
        }
    };
    attempt([&] { addText(*this, found); });
    attempt([&] { addRow(CorpusFolder{corpus}.rowFile(split), found); });
    return found;
}

} // namespace lathe
