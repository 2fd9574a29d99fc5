#pragma once

#include "linkage/scores/candidates.h"

namespace lathe {

/// For each candidate, the share of its identifying information that agrees, from 0 to 1. It needs
/// no model, so estimation starts from it.
std::vector<float> agreementShares(const ComparedRecords& records, const Candidates& candidates,
                                   const Workers& workers);

/// The candidates that agree all but fully, in columns that make up most of a usual record.
std::vector<RecordPair> nearCopies(const ComparedRecords& records, const Candidates& candidates,
                                   std::span<const float> agreement);

/// A first guess at each record's entity. Two groups join if a candidate between them mostly
/// agrees, and so do their fullest records, which keeps chains of small steps apart.
std::vector<std::uint32_t> guessEntities(const ComparedRecords& records,
                                         const Candidates& candidates,
                                         std::span<const float> agreement);

} // namespace lathe
