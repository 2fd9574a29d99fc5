#pragma once

#include "data/datasets/pairs/token_pairs.h"
#include "jobs/token_statistics.h"

namespace lathe {

/// A pair as auditSplits() compares it. Its key stays the same when its sides are swapped.
AuditedSplit::Row auditedRow(const TextPair& pair);

using PairSample = EvenSample<TextPair>;

/// A PairSample, tokenized for one model. The sample and the tokenizer must outlive it.
class TokenizedSample {
public:
    /// `cutFields` are the fields by which long pairs are truncated; see Truncation.
    TokenizedSample(const PairSample& sample, const Tokenizer& tokenizer,
                    const std::vector<std::string>& fields, std::vector<std::string> cutFields);

    const TokenStatistics& tokens() const { return m_tokens; }

    /// The default model.max_length: 128 if that truncates little of these pairs, else
    /// TokenStatistics::fullLength().
    std::int64_t defaultLength(std::int64_t modelLimit) const;

    /// Whether truncation makes the two records equal in over a third of the pairs that differ.
    bool hidesDifferences(std::int64_t maxLength) const;

private:
    double indistinguishableFraction(std::int64_t maxLength) const;

    const PairSample& m_sample;
    const Tokenizer& m_tokenizer;
    std::vector<std::string> m_cutFields;
    std::vector<std::array<TokenIds, 2>> m_ids;
    TokenStatistics m_tokens;
};

/// The error for a `maxLength` at which hidesDifferences() is true. `choices` are the lengths to
/// offer the user, if any.
InputError differencesAreCut(const Path& file, std::int64_t maxLength,
                             const std::vector<std::int64_t>& choices);

} // namespace lathe
