#include "jobs/cross_encoder/pair_audit.h"

#include "base/error.h"
#include "base/numbers.h"
#include "data/datasets/pairs/record_text.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t mostSampledPairs = 4096;
constexpr std::int64_t usualPairLength = 128;
constexpr double truncationWarningFraction = 0.05;
constexpr double unknownWarningFraction = 0.01;

Message percentText(double fraction)
{
    return fraction > 0 && fraction < 0.001 ? msg("Under 0.1%")
                                            : verbatim(formatFixed(100 * fraction, 1) + "%");
}

template <typename Count>
double fractionOf(Count part, Count whole)
{
    return static_cast<double>(part) / std::max(1.0, static_cast<double>(whole));
}

} // namespace

AuditedSplit::Row auditedRow(const TextPair& pair)
{
    return {pairKey(pair), pair.right < pair.left, pair.label ? 1 : 0, pair.line};
}

void PairSample::add(const TextPair& pair)
{
    if (m_pairs.size() == mostSampledPairs) {
        for (std::size_t i = 1; 2 * i < m_pairs.size(); ++i)
            m_pairs[i] = std::move(m_pairs[2 * i]);
        m_pairs.resize(mostSampledPairs / 2);
        m_spacing *= 2;
    }
    if (m_seen++ % m_spacing == 0)
        m_pairs.push_back(pair);
}

TokenizedSample::TokenizedSample(const PairSample& sample, const Tokenizer& tokenizer,
                                 std::vector<std::string> cutFields)
    : m_sample(sample), m_tokenizer(tokenizer), m_cutFields(std::move(cutFields))
{
    m_ids.reserve(sample.pairs().size());
    m_lengths.reserve(sample.pairs().size());
    for (const TextPair& pair : sample.pairs()) {
        m_ids.push_back({tokenizer.encode(pair.left), tokenizer.encode(pair.right)});
        m_lengths.push_back(std::ssize(m_ids.back()[0]) + std::ssize(m_ids.back()[1]) +
                            static_cast<std::int64_t>(tokenizer.pairFormat().specialTokens()));
    }
}

std::int64_t TokenizedSample::defaultLength(std::int64_t modelLimit) const
{
    if (modelLimit <= usualPairLength)
        return modelLimit;
    std::int64_t tokens = 0;
    std::int64_t lost = 0;
    for (const std::int64_t length : m_lengths) {
        tokens += length;
        lost += std::max<std::int64_t>(0, length - usualPairLength);
    }
    const bool isEnough = truncatedFraction(usualPairLength) < 0.6 &&
                          fractionOf(lost, tokens) < 0.15 &&
                          indistinguishableFraction(usualPairLength) < 0.01;
    return isEnough ? usualPairLength : std::max(usualPairLength, fullLength(modelLimit));
}

std::int64_t TokenizedSample::fullLength(std::int64_t modelLimit) const
{
    constexpr std::int64_t step = 32;
    std::vector<std::int64_t> lengths = m_lengths;
    const auto longest = lengths.end() - 1 - std::ssize(lengths) / 100;
    std::ranges::nth_element(lengths, longest);
    return std::min(modelLimit, (*longest + step - 1) / step * step);
}

SequenceLengths TokenizedSample::lengthsAt(std::int64_t maxLength) const
{
    double sum = 0;
    double squares = 0;
    double longest = m_sample.isWhole() ? 0 : static_cast<double>(maxLength);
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

double TokenizedSample::truncatedFraction(std::int64_t maxLength) const
{
    return fractionOf(
        std::ranges::count_if(m_lengths, [&](std::int64_t each) { return each > maxLength; }),
        std::ssize(m_lengths));
}

double TokenizedSample::indistinguishableFraction(std::int64_t maxLength) const
{
    const Truncation truncation{static_cast<std::size_t>(maxLength), m_cutFields};
    std::size_t differing = 0;
    std::size_t hidden = 0;
    for (std::size_t i = 0; i < m_ids.size(); ++i) {
        const auto& [left, right] = m_ids[i];
        differing += left != right ? 1 : 0;
        if (left == right || m_lengths[i] <= maxLength || left.empty() || right.empty() ||
            left.front() != right.front())
            continue;
        const auto cut = cutPair(m_tokenizer, m_sample.pairs()[i], truncation);
        const TokenIds one = cut[0].keptIds();
        const TokenIds other = cut[1].keptIds();
        // With an odd token budget one record keeps an extra token, which is no real difference.
        const auto [oneEnd, otherEnd] = std::ranges::mismatch(one, other);
        hidden += (one.end() - oneEnd) + (other.end() - otherEnd) <= 1 ? 1 : 0;
    }
    return fractionOf(hidden, differing);
}

bool TokenizedSample::hidesDifferences(std::int64_t maxLength) const
{
    return indistinguishableFraction(maxLength) > 1.0 / 3;
}

void TokenizedSample::requireKnownScript(const Path& file, const std::vector<std::string>& fields,
                                         const std::vector<std::string>& otherModels) const
{
    const auto unknownIn = [&](const TokenIds& ids) {
        return std::ranges::count(ids, m_tokenizer.unknownId());
    };
    const auto isUnreadable = [&](const std::string& record) {
        std::string values;
        for (const RecordPart& part : splitRecord(record, fields))
            values += part.value;
        const TokenIds ids = m_tokenizer.encode(values);
        const auto notAscii =
            std::ranges::count_if(values, [](char byte) { return (byte & 0x80) != 0; });
        return notAscii * 2 > std::ssize(values) && unknownIn(ids) * 2 > std::ssize(ids);
    };
    std::size_t unreadable = 0;
    for (std::size_t i = 0; i < m_ids.size(); ++i) {
        const TextPair& pair = m_sample.pairs()[i];
        unreadable += unknownIn(m_ids[i][0]) > 0 && isUnreadable(pair.left) ? 1 : 0;
        unreadable += unknownIn(m_ids[i][1]) > 0 && isUnreadable(pair.right) ? 1 : 0;
    }
    // The limit is below a half, the fraction when one side of every pair is in an unknown script.
    if (const double fraction = fractionOf(unreadable, 2 * m_ids.size()); fraction > 1.0 / 3)
        throw InputError(
            msg("The model cannot read %1: in %2 of the records, most tokens are unknown to its "
                "tokenizer. Set model.source to a model that knows their script.",
                file, percentText(fraction)),
            "model.source", otherModels);
}

InputError differencesAreCut(const Path& file, std::int64_t maxLength,
                             const std::vector<std::int64_t>& choices)
{
    std::vector<std::string> lengths(choices.size());
    std::ranges::transform(choices, lengths.begin(), [](auto n) { return std::to_string(n); });
    return InputError(msg("Cut to %1, many pairs of %2 lose all that their two records differ in. "
                          "Raise model.max_length, take a model that reads more, or give the part "
                          "that differs a column of its own.",
                          countOf(maxLength, "token"), file),
                      "model.max_length", lengths);
}

void TokenizedSample::describeIn(CheckReport& report, std::int64_t maxLength) const
{
    std::int64_t tokens = 0;
    std::int64_t unknownTokens = 0;
    for (const auto& records : m_ids) {
        for (const TokenIds& ids : records) {
            tokens += std::ssize(ids);
            unknownTokens += std::ranges::count(ids, m_tokenizer.unknownId());
        }
    }
    const double cut = truncatedFraction(maxLength);
    const double unknown = fractionOf(unknownTokens, tokens);
    const Message length = countOf(maxLength, "token");
    const Message sampled = countOf(std::ssize(m_ids), "pair");
    (cut > truncationWarningFraction ? report.warnings : report.notes)
        .push_back(
            m_sample.isWhole()
                ? msg("%1 of the pairs are truncated to model.max_length, %2.", percentText(cut),
                      length)
                : msg("%1 of the pairs are truncated to model.max_length, %2, in a sample of %3.",
                      percentText(cut), length, sampled));
    (unknown > unknownWarningFraction ? report.warnings : report.notes)
        .push_back(
            m_sample.isWhole()
                ? msg("%1 of the tokens are unknown to the model's tokenizer.",
                      percentText(unknown))
                : msg("%1 of the tokens are unknown to the model's tokenizer, in a sample of %2.",
                      percentText(unknown), sampled));
}

} // namespace lathe
