#include "linkage/search/learned_spelling.h"

#include "base/random.h"
#include "linkage/search/spelling_model.h"

#include <array>
#include <cmath>
#include <unordered_map>

namespace lathe {
namespace {

constexpr std::size_t fewestKnown = 100;
constexpr std::size_t mostKnown = 20'000;
constexpr std::size_t longestSpelling = 100; ///< bytes
constexpr std::size_t folds = 3;

using ValuePair = std::array<std::uint32_t, 2>;

/// The share of `known` whose vectors are nearer to each other than the left one is to the right
/// ones of the next hundred.
template <typename VectorOf>
double recallAmongHundred(std::span<const ValuePair> known, const VectorOf& vectorOf)
{
    const std::size_t tried = std::min<std::size_t>(known.size(), 500);
    double hits = 0;
    for (std::size_t place = 0; place < tried; ++place) {
        const auto [left, right] = known[place];
        const float own = dotProduct(vectorOf(left), vectorOf(right));
        bool wins = true;
        for (std::size_t step = 1; step <= 100 && wins; ++step) {
            const std::uint32_t other = known[(place + step) % known.size()][1];
            wins = other == right || dotProduct(vectorOf(left), vectorOf(other)) < own;
        }
        hits += wins ? 1 : 0;
    }
    return hits / static_cast<double>(tried);
}

/// The spelling models of one column: for each direction, one without each fold and one with all.
class ColumnSpellings {
public:
    ColumnSpellings(const ComparedRecords& records, const ComparedColumn& column,
                    std::span<const ValuePair> known, const Workers& workers)
        : m_column(column), m_sides(column.values.size()), m_foldOf(column.values.size(), folds),
          m_idf(trigramCount)
    {
        for (RecordIndex record = 0; record < records.size(); ++record)
            m_sides[column.valueOf[record]][records.isLeft(record) ? 0 : 1] = true;
        for (std::size_t place = 0; place < known.size(); ++place)
            m_foldOf[known[place][0]] = m_foldOf[known[place][1]] = place % folds;
        for (const Term& term : column.vectors.items())
            ++m_idf[term.id];
        for (float& count : m_idf)
            count = std::log(1 + static_cast<float>(column.values.size()) / (count + 1));
        const auto train = [&](std::size_t model) {
            const std::size_t side = model % 2;
            std::vector<SpellingModel::Example> examples;
            for (std::size_t place = 0; place < known.size(); ++place) {
                if (place % folds != model / 2)
                    examples.emplace_back(column.values[known[place][side]],
                                          column.values[known[place][1 - side]]);
            }
            m_models[model].emplace(examples);
        };
        workers.forEach(m_models.size(), train, 1);
    }

    /// The value's own 3-grams, and those that are predicted for it in the other table.
    std::vector<Term> vectorOf(std::uint32_t value) const
    {
        constexpr std::size_t mostPredicted = 24;
        std::vector<Term> terms;
        for (const std::size_t side : {0, 1}) {
            if (m_sides[value][side] && m_column.values[value].size() <= longestSpelling)
                m_models[2 * m_foldOf[value] + side]->predict(m_column.values[value], terms);
        }
        mergeTerms(terms);
        for (Term& term : terms)
            term.weight = std::pow(term.weight, 0.7F) * m_idf[term.id];
        std::stable_sort(terms.begin(), terms.end(), [](const Term& one, const Term& other) {
            return one.weight > other.weight;
        });
        terms.resize(std::min(terms.size(), mostPredicted));
        scaleToNorm(terms);
        terms.insert(terms.end(), m_column.vectors[value].begin(), m_column.vectors[value].end());
        mergeTerms(terms);
        scaleToNorm(terms);
        return terms;
    }

private:
    const ComparedColumn& m_column;
    std::vector<std::array<bool, 2>> m_sides; ///< by value: whether each table has it
    std::vector<std::size_t> m_foldOf;        ///< by value; `folds` if it is in no known match
    std::vector<float> m_idf;
    std::array<std::optional<SpellingModel>, 2 * (folds + 1)> m_models;
};

std::vector<ValuePair> knownSpellings(const ComparedColumn& column,
                                      std::span<const PairLabel> labels)
{
    std::vector<ValuePair> known;
    for (const auto& [pair, isMatch] : labels) {
        const ValuePair values{column.valueOf[pair.left], column.valueOf[pair.right]};
        if (isMatch && std::ranges::all_of(values, [&](std::uint32_t value) {
                return value != ComparedColumn::missing &&
                       column.values[value].size() <= longestSpelling;
            }))
            known.push_back(values);
    }
    // Labels come sorted, and a sorted table has similar values next to each other.
    Random{1}.shuffle(known);
    known.resize(std::min(known.size(), mostKnown));
    return known;
}

} // namespace

std::vector<SpellingGain> learnSpellings(ComparedRecords& records,
                                         std::span<const PairLabel> labels, const Workers& workers)
{
    std::vector<SpellingGain> gains;
    for (ComparedColumn& column : records.columns) {
        const std::vector<ValuePair> known = knownSpellings(column, labels);
        if (records.isOneTable() || known.size() < fewestKnown || column.kind == ValueKind::Date ||
            column.kind == ValueKind::Amount)
            continue;
        const double plain = recallAmongHundred(known, [&](std::uint32_t value) {
            return std::span<const Term>(column.vectors[value]);
        });
        if (plain > 0.85)
            continue;
        const ColumnSpellings spellings(records, column, known, workers);
        std::unordered_map<std::uint32_t, std::vector<Term>> tried;
        const double learned = recallAmongHundred(known, [&](std::uint32_t value) {
            if (!tried.contains(value))
                tried[value] = spellings.vectorOf(value);
            return std::span<const Term>(tried[value]);
        });
        if (1 - learned > 0.8 * (1 - plain))
            continue;
        Ragged<Term> vectors;
        const auto predictRange = [&](std::size_t begin, std::size_t end) {
            std::vector<std::vector<Term>> made;
            for (std::size_t value = begin; value < end; ++value)
                made.push_back(spellings.vectorOf(static_cast<std::uint32_t>(value)));
            return made;
        };
        workers.mapRanges(column.values.size(), 1024, predictRange, [&](const auto& made) {
            for (const std::vector<Term>& vector : made)
                vectors.add(vector);
        });
        column.vectors = std::move(vectors);
        gains.push_back({column.name, plain, learned});
    }
    return gains;
}

} // namespace lathe
