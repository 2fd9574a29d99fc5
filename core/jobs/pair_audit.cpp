#include "jobs/pair_audit.h"

#include "base/numbers.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t mostSampledPairs = 4096;
constexpr double worryingCutShare = 0.05;
constexpr double worryingUnknownShare = 0.01;

std::string percentText(double share)
{
    return share > 0 && share < 0.001 ? "Under 0.1%" : formatFixed(100 * share, 1) + "%";
}

} // namespace

AuditedSplit::Row auditedRow(const TextPair& pair)
{
    const auto [first, second] = std::minmax(pair.left, pair.right);
    return {std::hash<std::string>()(first + '\0' + second), pair.right < pair.left,
            pair.label ? 1 : 0, pair.line};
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

void PairSample::describeIn(CheckReport& report, const Tokenizer& tokenizer,
                            std::int64_t maxLength) const
{
    double cut = 0;
    double tokens = 0;
    double unknown = 0;
    for (const TextPair& pair : m_pairs) {
        TokenIds ids = tokenizer.encode(pair.left);
        std::ranges::copy(tokenizer.encode(pair.right), std::back_inserter(ids));
        cut += std::cmp_greater(ids.size() + tokenizer.pairFormat().specialTokens(), maxLength) ? 1
                                                                                                : 0;
        tokens += static_cast<double>(ids.size());
        unknown += static_cast<double>(std::ranges::count(ids, tokenizer.unknownId()));
    }
    cut /= static_cast<double>(m_pairs.size());
    unknown /= std::max(1.0, tokens);
    const std::string end =
        m_spacing > 1 ? ", in a sample of " + countOf(std::ssize(m_pairs), "pair") + "." : ".";
    (cut > worryingCutShare ? report.warnings : report.notes)
        .push_back(percentText(cut) + " of the pairs are truncated to model.max_length, " +
                   countOf(maxLength, "token") + end);
    (unknown > worryingUnknownShare ? report.warnings : report.notes)
        .push_back(percentText(unknown) + " of the tokens are unknown to the model's tokenizer" +
                   end);
}

} // namespace lathe
