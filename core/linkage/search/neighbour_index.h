#pragma once

#include "linkage/records/compared_records.h"

namespace lathe {

/// Finds a distinct record's nearest others, by the cosine of their 3-gram vectors. With two tables
/// it looks only in the other table.
///
/// A search reads the postings of the record's rarest 3-grams, words and word pairs until a fixed
/// budget is spent, and computes the exact cosine of only the best that it met. So its cost does
/// not grow with the table. Words and word pairs stay rare in a table so large that no 3-gram is.
class NeighbourIndex {
public:
    NeighbourIndex(const ComparedRecords& records, const Workers& workers);

    struct Neighbour {
        std::uint32_t distinct = 0;
        float similarity = 0;
    };

    /// The working memory of one thread's searches.
    class Searcher {
    public:
        Searcher(const NeighbourIndex& index, std::size_t count);

        /// Up to `count` neighbours, the nearest first. `groupOf`, unless it is empty, gives each
        /// distinct record a group, and those of the record's own group are passed over.
        std::span<const Neighbour> nearest(std::uint32_t distinct,
                                           std::span<const std::uint32_t> groupOf = {});

    private:
        void gather(std::uint32_t distinct);
        void addPostings(std::span<const Term> postings, float weight);
        void shortlist(std::uint32_t distinct, std::span<const std::uint32_t> groupOf);

        const NeighbourIndex& m_index;
        std::size_t m_count;
        std::size_t m_budget;
        std::vector<Term> m_keys;
        std::vector<std::pair<std::span<const Term>, float>> m_lists;
        std::vector<float> m_scores; ///< so far, by the low bits of a distinct record
        std::vector<Neighbour> m_met;
        std::size_t m_metCount = 0;
        std::vector<Neighbour> m_found;
        std::vector<float> m_query; ///< dense, by 3-gram
    };

private:
    /// The record's 3-grams, then its words and word pairs, which are hashed.
    void keysOf(std::uint32_t distinct, std::vector<Term>& keys) const;
    float valueWeight(std::size_t column, std::uint32_t value) const;
    std::size_t tableOf(std::uint32_t distinct) const;

    const ComparedRecords& m_records;
    std::vector<float> m_columnWeights;
    std::uint32_t m_wordBuckets = 1;
    Ragged<Term> m_vectors;               ///< by distinct record
    std::vector<Ragged<Term>> m_postings; ///< by table and key; an id is a distinct record
};

} // namespace lathe
