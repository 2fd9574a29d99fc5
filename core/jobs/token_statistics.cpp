#include "jobs/token_statistics.h"

#include "base/numbers.h"
#include "data/datasets/pairs/record_text.h"
#include "text/unicode.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr double truncationWarningFraction = 0.05;
constexpr double unknownWarningFraction = 0.01;

Message percentText(double fraction)
{
    return fraction > 0 && fraction < 0.001 ? msg("Under 0.1%")
                                            : verbatim(formatFixed(100 * fraction, 1) + "%");
}

} // namespace

double fractionOf(std::int64_t part, std::int64_t whole)
{
    return static_cast<double>(part) / std::max(1.0, static_cast<double>(whole));
}

void ScriptTally::add(std::string_view text)
{
    forEachCharacter(text, [&](const Character& character) {
        const char32_t code = character.code;
        const bool isLatinOrSign = code < 0x370 || (code >= 0x2000 && code < 0x2300);
        m_characters += isWhiteSpace(code) ? 0 : 1;
        m_others += !isLatinOrSign && isBaseCharacter(code) ? 1 : 0;
    });
}

Message ScriptTally::reasonFor(const std::string& model)
{
    return msg("The model is %1, since an English vocabulary does not cover this text.", model);
}

TokenIds TokenStatistics::addText(std::string_view text, const std::vector<std::string>& fields)
{
    const auto unknownIn = [&](const TokenIds& ids) {
        return std::ranges::count(ids, m_tokenizer.unknownId());
    };
    TokenIds ids = m_tokenizer.encode(text);
    ++m_texts;
    m_tokens += std::ssize(ids);
    m_unknownTokens += unknownIn(ids);
    if (unknownIn(ids) == 0)
        return ids;
    std::string values;
    for (const RecordPart& part : splitRecord(text, fields))
        values += part.value;
    const TokenIds ofValues = m_tokenizer.encode(values);
    const auto notAscii =
        std::ranges::count_if(values, [](char byte) { return (byte & 0x80) != 0; });
    if (notAscii * 2 > std::ssize(values) && unknownIn(ofValues) * 2 > std::ssize(ofValues))
        ++m_unreadableTexts;
    return ids;
}

std::int64_t TokenStatistics::fullLength(std::int64_t modelLimit) const
{
    constexpr std::int64_t step = 32;
    std::vector<std::int64_t> lengths = m_lengths;
    const auto longest = lengths.end() - 1 - std::ssize(lengths) / 100;
    std::ranges::nth_element(lengths, longest);
    return std::min(modelLimit, (*longest + step - 1) / step * step);
}

SequenceLengths TokenStatistics::lengthsAt(std::int64_t maxLength) const
{
    double sum = 0;
    double squares = 0;
    double longest = m_isWhole ? 0 : static_cast<double>(maxLength);
    for (const std::int64_t whole : m_lengths) {
        const auto length = static_cast<double>(std::min(whole, maxLength));
        sum += length;
        squares += length * length;
        longest = std::max(longest, length);
    }
    const auto count = static_cast<double>(m_lengths.size());
    return {sum / count, std::sqrt(std::max(0.0, squares / count - sum * sum / count / count)),
            longest};
}

double TokenStatistics::truncatedFraction(std::int64_t maxLength) const
{
    return fractionOf(
        std::ranges::count_if(m_lengths, [&](std::int64_t each) { return each > maxLength; }),
        std::ssize(m_lengths));
}

void TokenStatistics::requireKnownScript(const Path& file,
                                         const std::vector<std::string>& otherModels) const
{
    // The limit is below a half, the fraction when one side of every pair is in an unknown script.
    if (const double fraction = fractionOf(m_unreadableTexts, m_texts); fraction > 1.0 / 3)
        throw InputError(
            msg("The model cannot read %1: in %2 of the records, most tokens are unknown to its "
                "tokenizer. Set model.source to a model that knows their script.",
                file, percentText(fraction)),
            "model.source", otherModels);
}

void TokenStatistics::describeIn(CheckReport& report, std::int64_t maxLength) const
{
    const bool hasPairs = m_inputs == Inputs::Pairs;
    const double cut = truncatedFraction(maxLength);
    const double unknown = fractionOf(m_unknownTokens, m_tokens);
    const Message length = countOf(maxLength, "token");
    const Message sampled =
        hasPairs ? countOf(std::ssize(m_lengths), "pair") : countOf(std::ssize(m_lengths), "row");
    const Message inputs = hasPairs ? msg("the pairs") : msg("the texts");
    (cut > truncationWarningFraction ? report.warnings : report.notes)
        .push_back(m_isWhole
                       ? msg("%1 of %2 are truncated to model.max_length, %3.", percentText(cut),
                             inputs, length)
                       : msg("%1 of %2 are truncated to model.max_length, %3, in a sample of %4.",
                             percentText(cut), inputs, length, sampled));
    (unknown > unknownWarningFraction ? report.warnings : report.notes)
        .push_back(
            m_isWhole
                ? msg("%1 of the tokens are unknown to the model's tokenizer.",
                      percentText(unknown))
                : msg("%1 of the tokens are unknown to the model's tokenizer, in a sample of %2.",
                      percentText(unknown), sampled));
}

TokenStatistics statisticsOf(const EvenSample<std::string>& texts, const Tokenizer& tokenizer,
                             const std::vector<std::string>& fields)
{
    TokenStatistics statistics(tokenizer, TokenStatistics::Inputs::Texts, texts.isWhole());
    const PairFormat& format = tokenizer.pairFormat();
    for (const std::string& text : texts.items())
        statistics.addInput(statistics.addText(text, fields).size() + format.before.size() +
                            format.after.size());
    return statistics;
}

} // namespace lathe
