#include "data/corpus/token_counts.h"

#include "base/encoding.h"
#include "base/strings.h"

namespace lathe {

TokenCounts& TokenCounts::operator+=(const TokenCounts& other)
{
    sentences += other.sentences;
    characters += other.characters;
    tokens += other.tokens;
    unknownTokens += other.unknownTokens;
    byteTokens += other.byteTokens;
    for (const auto& [length, count] : other.lengths)
        lengths[length] += count;
    return *this;
}

double TokenCounts::charactersPerToken() const
{
    return fractionOfTokens(characters);
}

double TokenCounts::fractionOfTokens(std::int64_t count) const
{
    return tokens == 0 ? 0 : static_cast<double>(count) / static_cast<double>(tokens);
}

std::int64_t TokenCounts::lengthPercentile(int percent) const
{
    std::int64_t covered = 0;
    for (const auto& [length, count] : lengths) {
        covered += count;
        if (covered * 100 >= sentences * percent)
            return length;
    }
    return 0;
}

Json TokenCounts::metrics() const
{
    Json percentiles;
    for (const int percent : {50, 90, 95, 99})
        percentiles["p" + std::to_string(percent)] = lengthPercentile(percent);
    percentiles["max"] = lengthPercentile(100);
    return {{"sentences", sentences},
            {"characters", characters},
            {"tokens_without_special_tokens", tokens},
            {"tokens_with_bos_eos_per_sentence", tokens + 2 * sentences},
            {"unknown_tokens", unknownTokens},
            {"characters_per_token", charactersPerToken()},
            {"byte_fallback_share", fractionOfTokens(byteTokens)},
            {"length_percentiles", percentiles}};
}

TokenCounter::TokenCounter(const Inspector& inspector)
    : m_tokenizer(inspector.tokenizer()), m_isByte(m_tokenizer.vocabularySize())
{
    for (const VocabularyEntry& entry : inspector.entries())
        m_isByte[entry.id] = entry.isByte || validUtf8Length(entry.text) < entry.text.size();
}

TokenIds TokenCounter::count(std::string_view sentence, TokenCounts& counts) const
{
    TokenIds ids = m_tokenizer.encode(sentence);
    ++counts.sentences;
    ++counts.lengths[std::ssize(ids)];
    counts.characters += static_cast<std::int64_t>(characterCount(sentence));
    counts.tokens += std::ssize(ids);
    const auto unknown = m_tokenizer.unknownId();
    for (const TokenId id : ids) {
        counts.unknownTokens += id == unknown ? 1 : 0;
        counts.byteTokens += id < std::ssize(m_isByte) && m_isByte[id] ? 1 : 0;
    }
    return ids;
}

TokenCounts countTokensOfFile(const Inspector& inspector, const TextSource& source,
                              const Progress& progress)
{
    const TokenCounter counter(inspector);
    SourceReader reader(source, progress);
    TokenCounts counts;
    for (std::string batch; !(batch = reader.nextBatch(1 << 18)).empty();) {
        for (std::string_view rows = batch; !rows.empty();) {
            for (const std::string& line :
                 splitAt(replaced(takeSourceRow(rows).text, "\r", "\n"), '\n')) {
                if (!trimmed(line).empty())
                    counter.count(line, counts);
            }
        }
        progress.report(
            {msg("Counting the tokens of %1", source.path.filename()), counts.sentences});
    }
    return counts;
}

} // namespace lathe
