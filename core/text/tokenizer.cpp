#include "text/tokenizer.h"

#include "base/error.h"
#include "base/size_limit.h"
#include "base/strings.h"
#include "text/formats/tokenizer_formats.h"
#include "text/sentence_piece.h"
#include "text/tokenizer_limits.h"

#include <algorithm>

namespace lathe {
namespace {

TokenizerStages readStages(const Path& path, DataRules rules)
{
    if (std::filesystem::is_directory(path))
        return readTokenizerFolder(path, {}, rules);
    if (path.filename() == "vocab.txt" || path.filename() == "vocab.json")
        return readTokenizerFolder(path.parent_path(), path.filename(), rules);
    return isSentencePieceName(path) ? SentencePiece(readFile(path)).stages()
                                     : readTokenizerJson(path);
}

/// Refuses a text that a tokenizer's stages have grown to `bytes`, if that is far beyond its own
/// size. Stages that each lengthen a text would together do so exponentially.
void requireLittleGrowth(std::string_view text, std::size_t bytes)
{
    if (bytes > maxTextGrowth * (text.size() + longestInsertion))
        throw InputError(msg("The tokenizer makes %1 more than %2 times as long.", inQuotes(text),
                             maxTextGrowth));
}

} // namespace

Tokenizer::Tokenizer(TokenizerStages stages) : m_stages(std::move(stages))
{
    std::vector<AddedToken> tokens = m_stages.addedTokens;
    for (AddedToken& token : tokens) {
        requireUsablePiece(token.text, token.id);
        if (token.normalized)
            token.text = normalize(token.text);
    }
    // AddedTokenFinder keeps its tokens sorted, so adding them in order moves none.
    std::stable_sort(tokens.begin(), tokens.end(),
                     [](const auto& one, const auto& other) { return one.text < other.text; });
    for (const AddedToken& token : tokens)
        (token.normalized ? m_normalizedTokens : m_rawTokens).add(token);
}

Tokenizer Tokenizer::load(const Path& path, DataRules rules)
{
    const bool folder = std::filesystem::is_directory(path);
    const std::vector<Path> files = folder ? tokenizerFiles(path, rules) : std::vector{path};
    if (files.empty())
        throw InputError(msg("%1 has no tokenizer: none of tokenizer.json, vocab.txt, vocab.json "
                             "and sentencepiece.bpe.model is there.",
                             path));
    requireSmallFile(files[0]);
    try {
        return Tokenizer(readStages(path, rules));
    } catch (const std::exception& error) {
        throw InputError(msg("Cannot use the tokenizer %1: %2", files[0], causeSentence(error)));
    }
}

TokenIds Tokenizer::encode(std::string_view text, std::vector<WordTrace>* traces) const
{
    TokenIds ids;
    ids.reserve(text.size() / 2);
    m_rawTokens.split(text, ids, [&](std::string_view raw) {
        m_normalizedTokens.split(normalize(raw), ids,
                                 [&](std::string_view plain) { encodeWords(plain, ids, traces); });
    });
    return ids;
}

TokenId Tokenizer::vocabularySize() const
{
    TokenId size = m_stages.model->vocabulary().size();
    for (const AddedToken& token : m_stages.addedTokens)
        size = std::max(size, token.id + 1);
    return size;
}

std::string Tokenizer::normalize(std::string_view text) const
{
    std::string result(text);
    for (const Normalizer& normalizer : m_stages.normalizers) {
        result = normalizer(result);
        requireLittleGrowth(text, result.size());
    }
    return result;
}

void Tokenizer::encodeWords(std::string_view text, TokenIds& ids,
                            std::vector<WordTrace>* traces) const
{
    const auto encodeWord = [&](std::string_view word) {
        if (traces != nullptr)
            traces->push_back({std::string(word), ids.size()});
        m_stages.model->encode(word, ids, traces != nullptr ? &traces->back() : nullptr);
    };
    if (m_stages.splitters.empty())
        return encodeWord(text);
    Words words{std::string(text)};
    for (const WordSplitter& splitter : m_stages.splitters) {
        Words finer;
        for (const std::string& word : words)
            splitter(word, ids.empty() && finer.empty(), finer);
        words = std::move(finer);
        std::size_t bytes = 0;
        for (const std::string& word : words)
            bytes += word.size();
        requireLittleGrowth(text, bytes);
    }
    for (const std::string& word : words)
        encodeWord(word);
}

bool isSentencePieceName(const Path& file)
{
    return file.extension() == ".model" || file.extension() == ".spm" ||
           (file.stem().extension() == ".model" && file.extension().string().starts_with(".v"));
}

} // namespace lathe
