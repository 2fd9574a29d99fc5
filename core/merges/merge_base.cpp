#include "merges/merge_base.h"

#include "base/json.h"
#include "base/strings.h"
#include "safetensors/arrays.h"
#include "text/formats/sentence_piece_file.h"

#include <cmath>
#include <numeric>

namespace lathe {
namespace {

std::vector<std::int64_t> commonPairKeys(const std::vector<TokenizedSentence>& sentences,
                                         const MergeConfig& config)
{
    std::unordered_map<std::int64_t, std::int64_t> counts;
    for (const auto& [tokens, language] : sentences) {
        for (std::size_t i = 1; i < tokens.size(); ++i)
            ++counts[std::int64_t{tokens[i - 1]} * config.vocabulary + tokens[i]];
    }
    std::vector<std::int64_t> keys;
    for (const auto& [key, count] : counts) {
        if (count >= config.minCount)
            keys.push_back(key);
    }
    std::ranges::sort(keys);
    return keys;
}

} // namespace

MergeConfig MergeConfig::read(const Path& folder)
{
    const Path path = folder / "config.json";
    const Json file = readJsonFile(path);
    requireVersion(file, 2, path);
    try {
        MergeConfig config;
        file.at("languages").get_to(config.languages);
        config = {config.languages,   file.at("vocab_size"), file.at("dim"),
                  file.at("rank"),    file.at("buckets"),    file.at("min_count"),
                  file.at("merging"), file.at("residual")};
        config.rules = file.at("version") == 1 ? DataRules::Version1 : DataRules::Current;
        if (config.languages.empty() || config.vocabulary <= 0 || config.dim <= 0)
            throw InputError(msg("%1 needs a language, a vocab_size and a dim.", path));
        return config;
    } catch (const Json::exception& error) {
        throw damagedValue(path, error);
    }
}

void MergeConfig::write(const Path& folder) const
{
    writeJsonFile(folder / "config.json", {{"model_type", mergeModelType},
                                           {"version", rules == DataRules::Version1 ? 1 : 2},
                                           {"languages", languages},
                                           {"vocab_size", vocabulary},
                                           {"dim", dim},
                                           {"rank", rank},
                                           {"buckets", buckets},
                                           {"min_count", minCount},
                                           {"merging", merging},
                                           {"residual", residual}});
}

std::optional<std::size_t> MergeConfig::language(const std::string& name) const
{
    if (const auto found = std::ranges::find(languages, name); found != languages.end())
        return found - languages.begin();
    if (name.empty() || name == "auto")
        return std::nullopt;
    throw InputError(
        msg("The model has no language %1. It has %2.", inQuotes(name), quotedList(languages)));
}

void MergeBase::count(const std::vector<TokenizedSentence>& sentences)
{
    const std::size_t languages = config.languages.size();
    pairs =
        PairIndex(config.merging ? commonPairKeys(sentences, config) : std::vector<std::int64_t>(),
                  config.vocabulary);
    pairCounts.assign(pairs.size() * languages, 0);
    constexpr double prior = 0.1;
    std::vector<double> tokenCounts(config.vocabulary * languages, prior);
    std::vector<double> totals(languages, prior * config.vocabulary);
    for (const auto& [tokens, language] : sentences) {
        for (const std::int32_t pair : pairs.pairsOf(tokens)) {
            if (pair != PairIndex::absent)
                ++pairCounts[pair * languages + language];
        }
        for (const TokenId token : tokens)
            ++tokenCounts[token * languages + language];
        totals[language] += static_cast<double>(tokens.size());
    }
    tokenOdds.resize(tokenCounts.size());
    for (std::size_t i = 0; i < tokenOdds.size(); ++i)
        tokenOdds[i] = static_cast<float>(std::log(tokenCounts[i] / totals[i % languages]));
}

MergeBase MergeBase::read(const Path& folder)
{
    MergeBase base;
    base.config = MergeConfig::read(folder);
    base.skipsUnknown = base.config.rules == DataRules::Current;
    base.inspector = std::make_shared<const Inspector>(Tokenizer::load(folder, base.config.rules));
    const TokenId vocabulary = base.config.vocabulary;
    if (base.inspector->tokenizer().vocabularySize() != vocabulary)
        throw InputError(msg("The tokenizer in %1 has %2 tokens, but the model has %3.", folder,
                             base.inspector->tokenizer().vocabularySize(), vocabulary));
    const SafetensorsFile file(folder / pairsFileName);
    std::vector<std::int64_t> keys = readArray<std::int64_t>(file, "keys", {-1});
    const std::int64_t languages = std::ssize(base.config.languages);
    base.pairCounts = readArray<std::int32_t>(file, "counts", {std::ssize(keys), languages});
    base.tokenOdds = readArray<float>(file, "token_log_probabilities", {vocabulary, languages});
    try {
        base.pairs = PairIndex(std::move(keys), vocabulary);
    } catch (const InputError& error) {
        throw InputError(msg("%1: %2.", file.path(), error.message()));
    }
    return base;
}

void MergeBase::write(const Path& folder) const
{
    config.write(folder);
    ArrayWriter()
        .add("keys", pairs.keys())
        .add("counts", pairCounts, std::ssize(config.languages))
        .add("token_log_probabilities", tokenOdds, std::ssize(config.languages))
        .write(folder / pairsFileName);
}

TokenizedSentence MergeBase::tokenize(std::string_view text,
                                      std::optional<std::size_t> language) const
{
    TokenizedSentence sentence{inspector->tokenizer().encode(text), language.value_or(0)};
    if (skipsUnknown)
        removeUnknownTokens(sentence.tokens, *inspector);
    const std::size_t languages = config.languages.size();
    float best = -std::numeric_limits<float>::infinity();
    for (std::size_t each = 0; !language && each < languages; ++each) {
        float odds = 0;
        for (const TokenId token : sentence.tokens)
            odds += tokenOdds[token * languages + each];
        sentence.language = odds > best ? each : sentence.language;
        best = std::max(best, odds);
    }
    return sentence;
}

void removeUnknownTokens(TokenIds& tokens, const Inspector& inspector)
{
    const std::optional<TokenId> unknown = inspector.tokenizer().unknownId();
    if (!unknown)
        return;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool startsUnknownWord = i + 1 < tokens.size() && tokens[i + 1] == *unknown &&
                                       inspector.entry(tokens[i]).piece == spaceMarker;
        if (tokens[i] != *unknown && !startsUnknownWord)
            tokens[kept++] = tokens[i];
    }
    tokens.resize(kept);
}

void copyTokenizer(const Path& source, const Path& folder, DataRules rules)
{
    if (!std::filesystem::is_directory(source) && !source.filename().string().starts_with("vocab."))
        return copyFile(
            source, folder / (isSentencePieceName(source) ? "tokenizer.model" : "tokenizer.json"));
    const Path from = std::filesystem::is_directory(source) ? source : source.parent_path();
    for (const auto& [name, bytes] : portableTokenizerFiles(from, rules))
        replaceFile(folder / name, bytes);
}

} // namespace lathe
