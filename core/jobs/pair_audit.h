#pragma once

#include "datasets/pair_reader.h"
#include "jobs/check_report.h"
#include "text/tokenizer.h"

namespace lathe {

/// The row as auditSplits() compares it: equal to the same pair with its sides swapped.
AuditedSplit::Row auditedRow(const TextPair& pair);

/// Evenly spaced pairs of a stream of any length, to see what a tokenizer makes of them.
class PairSample {
public:
    void add(const TextPair& pair);
    /// Says what share of the pairs is cut, and of the tokens is unknown; in a warning when high.
    void describeIn(CheckReport& report, const Tokenizer& tokenizer, std::int64_t maxLength) const;

private:
    std::vector<TextPair> m_pairs;
    std::int64_t m_seen = 0;
    std::int64_t m_spacing = 1;
};

} // namespace lathe
