#pragma once

#include "linkage/scores/candidates.h"
#include "linkage/scores/rivals.h"

namespace lathe {

/// A relation between two tables, with the reason for it as a sentence.
struct ChosenRelation {
    Relation relation;
    Message reason;
};

/// Lets a table's records have several matches if many of them have two partners that are both
/// all but equal to them, or if very many are clearly the nearest of two records. Products with
/// similar siblings do neither.
ChosenRelation relationFromAgreement(const ComparedRecords& records, const Candidates& candidates,
                                     std::span<const float> agreement);

/// `chosen`, without the limit on a table whose records often have several labelled matches.
ChosenRelation loosenedByLabels(ChosenRelation chosen, std::span<const PairLabel> labels);

/// "many-to-one" means that many left records can match one right record.
std::string relationName(Relation relation);
std::optional<Relation> relationNamed(std::string_view name);

} // namespace lathe
