#include "linkage/search/neighbour_index.h"

#include "linkage/records/normal_form.h"

#include <array>
#include <bit>
#include <cmath>

namespace lathe {
namespace {

/// For each neighbour that is wanted, the postings that a search reads and the exact cosines that
/// it computes.
constexpr std::size_t postingsPerNeighbour = 200;
constexpr std::size_t cosinesPerNeighbour = 4;

/// Long text, such as a description, differs more between two records of one thing than a name.
float weightOfColumn(const ComparedColumn& column)
{
    if (column.kind == ValueKind::Amount)
        return 0.01F; // the digits of two prices say little, but there may be no other column
    double bytes = 0;
    for (std::size_t value = 0; value < column.values.size(); ++value)
        bytes += static_cast<double>(column.values[value].size());
    const double meanBytes = bytes / static_cast<double>(column.values.size());
    return static_cast<float>(std::min(1.0, std::pow(80 / (meanBytes + 1), 2)));
}

constexpr auto isNearer = [](const NeighbourIndex::Neighbour& one,
                             const NeighbourIndex::Neighbour& other) {
    return one.similarity != other.similarity ? one.similarity > other.similarity
                                              : one.distinct < other.distinct;
};

float productWithDense(std::span<const Term> terms, const float* dense)
{
    // With one sum, each addition would wait for the one before.
    float even = 0;
    float odd = terms.size() % 2 == 0 ? 0 : dense[terms.back().id] * terms.back().weight;
    for (std::size_t place = 0; place + 1 < terms.size(); place += 2) {
        even += dense[terms[place].id] * terms[place].weight;
        odd += dense[terms[place + 1].id] * terms[place + 1].weight;
    }
    return even + odd;
}

} // namespace

NeighbourIndex::NeighbourIndex(const ComparedRecords& records, const Workers& workers)
    : m_records(records)
{
    const std::size_t count = records.copies.size();
    std::size_t terms = 0;
    for (const ComparedColumn& column : records.columns) {
        m_columnWeights.push_back(weightOfColumn(column));
        for (std::size_t value = 0; value < column.values.size(); ++value)
            terms += column.counts[value] * column.vectors[value].size();
    }
    m_wordBuckets = static_cast<std::uint32_t>(std::bit_ceil(terms / 8 + 1));

    const auto vectorsOf = [&](std::size_t begin, std::size_t end) {
        Ragged<Term> vectors;
        std::vector<Term> vector;
        for (std::size_t distinct = begin; distinct < end; ++distinct) {
            vector.clear();
            for (std::size_t place = 0; place < records.columns.size(); ++place) {
                const ComparedColumn& column = records.columns[place];
                const std::uint32_t value = column.valueOf[records.copies[distinct].front()];
                const float weight = valueWeight(place, value);
                for (const Term& term : column.vectors[weight > 0 ? value : 0])
                    vector.push_back({term.id, weight * term.weight});
            }
            mergeTerms(vector);
            scaleToNorm(vector);
            vectors.add(vector);
        }
        return vectors;
    };
    m_vectors.reserve(terms);
    workers.mapRanges(count, 4096, vectorsOf, [&](const Ragged<Term>& vectors) {
        for (std::size_t each = 0; each < vectors.size(); ++each)
            m_vectors.add(vectors[each]);
    });

    m_postings.resize(records.isOneTable() ? 1 : 2);
    const auto indexTable = [&](std::size_t table) {
        std::vector<Term> keys;
        const auto forEachPosting = [&](const auto& add) {
            for (std::uint32_t distinct = 0; distinct < count; ++distinct) {
                if (tableOf(distinct) != table)
                    continue;
                keysOf(distinct, keys);
                for (const Term& key : keys)
                    add(key.id, Term{distinct, key.weight});
            }
        };
        m_postings[table] = Ragged<Term>::grouped(trigramCount + m_wordBuckets, forEachPosting);
    };
    workers.forEach(m_postings.size(), indexTable, 1);
}

std::size_t NeighbourIndex::tableOf(std::uint32_t distinct) const
{
    return m_records.isLeft(m_records.copies[distinct].front()) ? 0 : 1;
}

float NeighbourIndex::valueWeight(std::size_t column, std::uint32_t value) const
{
    // With this weight, a dot product adds up each column's similarity times its information.
    const auto records = static_cast<float>(m_records.copies.size());
    const auto holders = static_cast<float>(m_records.columns[column].counts[value]);
    return value == ComparedColumn::missing
               ? 0
               : std::sqrt(m_columnWeights[column] * std::log((records + 1) / holders));
}

void NeighbourIndex::keysOf(std::uint32_t distinct, std::vector<Term>& keys) const
{
    keys.assign(m_vectors[distinct].begin(), m_vectors[distinct].end());
    const std::size_t firstWord = keys.size();
    for (std::size_t place = 0; place < m_records.columns.size(); ++place) {
        const ComparedColumn& column = m_records.columns[place];
        const std::uint32_t value = column.valueOf[m_records.copies[distinct].front()];
        const std::string_view text = column.values[value];
        const float weight = valueWeight(place, value);
        std::size_t before = 0;
        forEachWord(weight > 0 ? text : "", [&](std::string_view word) {
            const std::size_t hash = std::hash<std::string_view>()(word);
            const float share = weight * std::sqrt(static_cast<float>(word.size()) /
                                                   static_cast<float>(text.size()));
            const auto add = [&](std::size_t key, float keyWeight) {
                keys.push_back(
                    {static_cast<std::uint32_t>(trigramCount + key % m_wordBuckets), keyWeight});
            };
            add(hash, share);
            if (before != 0)
                add(before * 31 + hash, share / 2);
            before = hash;
        });
    }
    scaleToNorm(std::span(keys).subspan(firstWord), 0.7F);
}

NeighbourIndex::Searcher::Searcher(const NeighbourIndex& index, std::size_t count)
    : m_index(index), m_count(count),
      m_budget(postingsPerNeighbour * std::max<std::size_t>(count, 5)),
      m_scores(std::bit_ceil(32 * m_budget)), m_met(m_budget + 1), m_query(trigramCount)
{
}

void NeighbourIndex::Searcher::addPostings(std::span<const Term> postings, float weight)
{
    // The scores stay in the cache, where one for each record would not. Of the few records that
    // share a slot, the first gets all: it came from a rarer key.
    const std::size_t mask = m_scores.size() - 1;
    float* const scores = m_scores.data();
    Neighbour* met = m_met.data() + m_metCount;
    for (const Term& posting : postings) {
        float& score = scores[posting.id & mask];
        met->distinct = posting.id;
        met += std::bit_cast<std::uint32_t>(score) == 0;
        score += weight * posting.weight + 1e-9F;
    }
    m_metCount = met - m_met.data();
}

void NeighbourIndex::Searcher::gather(std::uint32_t distinct)
{
    const Ragged<Term>& postings =
        m_index.m_postings[m_index.m_records.isOneTable() ? 0 : 1 - m_index.tableOf(distinct)];
    m_index.keysOf(distinct, m_keys);
    m_lists.clear();
    const std::size_t own = m_index.m_records.isOneTable() ? 1 : 0;
    for (const Term& key : m_keys) {
        if (postings[key.id].size() > own)
            m_lists.emplace_back(postings[key.id], key.weight);
    }
    // A list's worth is the score that it can add, for each posting that it costs.
    std::sort(m_lists.begin(), m_lists.end(), [](const auto& one, const auto& other) {
        const float worth = one.second * static_cast<float>(other.first.size());
        const float otherWorth = other.second * static_cast<float>(one.first.size());
        return worth != otherWorth ? worth > otherWorth : one.first.data() < other.first.data();
    });
    for (const auto& [list, weight] : m_lists)
        __builtin_prefetch(list.data());
    std::size_t left = m_budget;
    for (const auto& [list, weight] : m_lists) {
        if (list.size() <= left) {
            addPostings(list, weight);
            left -= list.size();
        } else if (left == m_budget) {
            // Even the best list is too long. Each record reads another stretch of it.
            addPostings(list.subspan(distinct * 0x9E3779B1U % (list.size() - left), left), weight);
            return;
        }
    }
}

void NeighbourIndex::Searcher::shortlist(std::uint32_t distinct,
                                         std::span<const std::uint32_t> groupOf)
{
    const std::size_t count = cosinesPerNeighbour * std::max<std::size_t>(m_count, 5);
    // The upper bits of a positive float sort as it does, so a histogram of them finds a cut.
    const auto binOf = [](float score) {
        return std::clamp((std::bit_cast<std::int32_t>(score) >> 20) - 896, 0, 127);
    };
    std::array<std::uint32_t, 128> bins{};
    const std::span met = std::span(m_met).first(std::exchange(m_metCount, 0));
    for (Neighbour& each : met) {
        each.similarity = std::exchange(m_scores[each.distinct & (m_scores.size() - 1)], 0);
        if (!groupOf.empty() && groupOf[each.distinct] == groupOf[distinct])
            each.similarity = 0;
        ++bins[binOf(each.similarity)];
    }
    std::int32_t cut = 128;
    for (std::size_t above = 0; above <= count && cut > 0;)
        above += bins[--cut];
    const float least = cut == 0 ? 1e-10F : std::bit_cast<float>((cut + 896) << 20);
    m_found.clear();
    for (const Neighbour& each : met) {
        if (each.similarity >= least && each.distinct != distinct)
            m_found.push_back(each);
    }
    if (m_found.size() > count) {
        std::nth_element(m_found.begin(), m_found.begin() + static_cast<std::ptrdiff_t>(count),
                         m_found.end(), isNearer);
        m_found.resize(count);
    }
}

std::span<const NeighbourIndex::Neighbour>
NeighbourIndex::Searcher::nearest(std::uint32_t distinct, std::span<const std::uint32_t> groupOf)
{
    gather(distinct);
    shortlist(distinct, groupOf);
    const Ragged<Term>& vectors = m_index.m_vectors;
    for (const Neighbour& each : m_found) {
        const std::span<const Term> terms = vectors[each.distinct];
        for (std::size_t term = 0; term < std::min<std::size_t>(terms.size(), 32); term += 8)
            __builtin_prefetch(&terms[term]);
    }
    for (const Term& term : vectors[distinct])
        m_query[term.id] = term.weight;
    for (Neighbour& each : m_found)
        each.similarity = productWithDense(vectors[each.distinct], m_query.data());
    for (const Term& term : vectors[distinct])
        m_query[term.id] = 0;
    std::erase_if(m_found, [](const Neighbour& each) { return each.similarity <= 0; });
    std::sort(m_found.begin(), m_found.end(), isNearer);
    return std::span(m_found).first(std::min(m_count, m_found.size()));
}

} // namespace lathe
