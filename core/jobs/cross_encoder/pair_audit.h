#pragma once

#include "data/datasets/pairs/token_pairs.h"
#include "jobs/encoder_memory.h"
#include "options/check_report.h"

namespace lathe {

/// A pair as auditSplits() compares it. Its key stays the same when its sides are swapped.
AuditedSplit::Row auditedRow(const TextPair& pair);

/// An evenly spaced sample of a stream of pairs of any length, for tokenizer statistics.
class PairSample {
public:
    void add(const TextPair& pair);
    const std::vector<TextPair>& pairs() const { return m_pairs; }
    /// Whether it has every pair of the stream.
    bool isWhole() const { return m_spacing == 1; }

private:
    std::vector<TextPair> m_pairs;
    std::int64_t m_seen = 0;
    std::int64_t m_spacing = 1;
};

/// A PairSample, tokenized for one model. The sample and the tokenizer must outlive it.
class TokenizedSample {
public:
    /// `cutFields` are the fields by which long pairs are truncated; see Truncation.
    TokenizedSample(const PairSample& sample, const Tokenizer& tokenizer,
                    std::vector<std::string> cutFields);

    /// The default model.max_length: 128 if that truncates little of these pairs, else
    /// fullLength().
    std::int64_t defaultLength(std::int64_t modelLimit) const;
    /// The multiple of 32 that fits 99% of the pairs untruncated, capped at the model's limit.
    std::int64_t fullLength(std::int64_t modelLimit) const;
    SequenceLengths lengthsAt(std::int64_t maxLength) const;

    /// Whether truncation makes the two records equal in over a third of the pairs that differ.
    bool hidesDifferences(std::int64_t maxLength) const;
    /// Throws InputError, which blames model.source, when much of the text is in a script that the
    /// tokenizer does not know.
    void requireKnownScript(const Path& file, const std::vector<std::string>& fields,
                            const std::vector<std::string>& otherModels) const;

    /// Reports the percentages of truncated pairs and of unknown tokens, as warnings when high.
    void describeIn(CheckReport& report, std::int64_t maxLength) const;

private:
    double truncatedFraction(std::int64_t maxLength) const;
    double indistinguishableFraction(std::int64_t maxLength) const;

    const PairSample& m_sample;
    const Tokenizer& m_tokenizer;
    std::vector<std::string> m_cutFields;
    std::vector<std::array<TokenIds, 2>> m_ids;
    std::vector<std::int64_t> m_lengths; ///< with the special tokens
};

/// The error for a `maxLength` at which hidesDifferences() is true. `choices` are the lengths to
/// offer the user, if any.
InputError differencesAreCut(const Path& file, std::int64_t maxLength,
                             const std::vector<std::int64_t>& choices);

} // namespace lathe
