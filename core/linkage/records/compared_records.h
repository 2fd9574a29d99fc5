#pragma once

#include "linkage/records/text_pool.h"
#include "linkage/records/trigrams.h"
#include "linkage/records/workers.h"

namespace lathe {

/// A record's position: the left table's records come first, then the right table's.
using RecordIndex = std::uint32_t;

/// Two records, the lower index first. With two tables, that is the left table's.
struct RecordPair {
    RecordIndex left = 0;
    RecordIndex right = 0;

    static RecordPair of(RecordIndex one, RecordIndex other)
    {
        return {std::min(one, other), std::max(one, other)};
    }
    std::uint64_t key() const { return std::uint64_t{left} << 32 | right; }
    bool operator==(const RecordPair&) const = default;
    bool operator<(const RecordPair& other) const { return key() < other.key(); }
};

/// A user's answer for a pair.
struct PairLabel {
    RecordPair pair;
    bool isMatch = false;
};

/// How a column's values are compared.
enum class ValueKind {
    Word,  ///< a short name or a code, where single typing errors matter
    Text,  ///< several words
    Date,  ///< as yyyymmdd
    Amount ///< a price or a measurement, by its ratio to the other
};

/// One column of all records, with each distinct value stored once.
struct ComparedColumn {
    static constexpr std::uint32_t missing = 0;

    std::string name;
    ValueKind kind = ValueKind::Text;
    TextPool values;                    ///< in normal form; the first is "", for `missing`
    std::vector<std::uint32_t> valueOf; ///< by record

    // Filled in by ComparedRecords.
    std::vector<std::uint32_t> counts; ///< by value, among distinct records
    Ragged<Term> vectors;              ///< by value: TF-IDF of its 3-grams, of norm 1
    std::vector<float> logAmounts;     ///< by value, for an Amount; NaN where it is not positive

    ComparedColumn() { values.add(""); }
};

/// The records of one or two tables, ready to be compared.
struct ComparedRecords {
    /// `leftRecords` equals the number of records when there is one table.
    ComparedRecords(std::vector<ComparedColumn> filled, std::size_t leftRecords,
                    const Workers& workers);

    std::size_t size() const { return columns.front().valueOf.size(); }
    bool isOneTable() const { return leftCount == size(); }
    bool isLeft(RecordIndex record) const { return record < leftCount; }
    bool isBlank(RecordIndex record) const;
    /// The number of pairs that could be compared.
    double allPairs() const;

    std::vector<ComparedColumn> columns;
    std::size_t leftCount = 0;
    /// Records of one table whose values are all equal are copies of one distinct record. These
    /// are numbered in the order of their first copies.
    Ragged<RecordIndex> copies;
    std::vector<std::uint32_t> distinctOf; ///< by record
};

} // namespace lathe
