#include "jobs/cross_encoder/pair_audit.h"

#include "base/error.h"
#include "base/numbers.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::int64_t usualPairLength = 128;

} // namespace

AuditedSplit::Row auditedRow(const TextPair& pair)
{
    return {pairKey(pair), pair.right < pair.left, pair.label ? 1 : 0, pair.line};
}

TokenizedSample::TokenizedSample(const PairSample& sample, const Tokenizer& tokenizer,
                                 const std::vector<std::string>& fields,
                                 std::vector<std::string> cutFields)
    : m_sample(sample), m_tokenizer(tokenizer), m_cutFields(std::move(cutFields)),
      m_tokens(tokenizer, TokenStatistics::Inputs::Pairs, sample.isWhole())
{
    m_ids.reserve(sample.items().size());
    for (const TextPair& pair : sample.items()) {
        m_ids.push_back(
            {m_tokens.addText(pair.left, fields), m_tokens.addText(pair.right, fields)});
        m_tokens.addInput(m_ids.back()[0].size() + m_ids.back()[1].size() +
                          tokenizer.pairFormat().specialTokens());
    }
}

std::int64_t TokenizedSample::defaultLength(std::int64_t modelLimit) const
{
    if (modelLimit <= usualPairLength)
        return modelLimit;
    std::int64_t tokens = 0;
    std::int64_t lost = 0;
    for (const std::int64_t length : m_tokens.lengths()) {
        tokens += length;
        lost += std::max<std::int64_t>(0, length - usualPairLength);
    }
    const bool isEnough = m_tokens.truncatedFraction(usualPairLength) < 0.6 &&
                          fractionOf(lost, tokens) < 0.15 &&
                          indistinguishableFraction(usualPairLength) < 0.01;
    return isEnough ? usualPairLength : std::max(usualPairLength, m_tokens.fullLength(modelLimit));
}

double TokenizedSample::indistinguishableFraction(std::int64_t maxLength) const
{
    const Truncation truncation{static_cast<std::size_t>(maxLength), m_cutFields};
    std::int64_t differing = 0;
    std::int64_t hidden = 0;
    for (std::size_t i = 0; i < m_ids.size(); ++i) {
        const auto& [left, right] = m_ids[i];
        differing += left != right ? 1 : 0;
        if (left == right || m_tokens.lengths()[i] <= maxLength || left.empty() || right.empty() ||
            left.front() != right.front())
            continue;
        const auto cut = cutPair(m_tokenizer, m_sample.items()[i], truncation);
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

} // namespace lathe
