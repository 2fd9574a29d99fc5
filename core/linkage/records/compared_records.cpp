#include "linkage/records/compared_records.h"

#include "base/numbers.h"
#include "base/packing.h"

#include <cmath>

namespace lathe {
namespace {

void countTrigrams(ComparedColumn& column, const Workers& workers)
{
    const auto countRange = [&](std::size_t begin, std::size_t end) {
        Ragged<Term> vectors;
        std::vector<std::uint32_t> trigrams;
        std::vector<Term> terms;
        for (std::size_t value = begin; value < end; ++value) {
            trigrams.clear();
            terms.clear();
            appendTrigrams(column.values[value], trigrams);
            std::ranges::sort(trigrams);
            for (const std::uint32_t trigram : trigrams) {
                if (terms.empty() || terms.back().id != trigram)
                    terms.push_back({trigram, 0});
                terms.back().weight += 1;
            }
            vectors.add(terms);
        }
        return vectors;
    };
    std::size_t bytes = 0;
    for (std::size_t value = 0; value < column.values.size(); ++value)
        bytes += column.values[value].size();
    column.vectors.reserve(bytes);
    workers.mapRanges(column.values.size(), 4096, countRange, [&](const Ragged<Term>& vectors) {
        for (std::size_t value = 0; value < vectors.size(); ++value)
            column.vectors.add(vectors[value]);
    });
}

void weighTrigrams(ComparedColumn& column, const Workers& workers)
{
    std::vector<float> idf(trigramCount);
    float filled = 0;
    for (std::size_t value = 1; value < column.values.size(); ++value) {
        filled += 1;
        for (const Term& term : column.vectors[value])
            idf[term.id] += 1;
    }
    for (float& count : idf)
        count = count > 0 ? std::log(1 + (filled + 1) / (count + 1)) : 0;
    workers.forEach(column.values.size(), [&](std::size_t value) {
        for (Term& term : column.vectors[value])
            term.weight = idf[term.id] * (term.weight > 1 ? 1 + std::log(term.weight) / 2 : 1);
        scaleToNorm(column.vectors[value]);
    });
}

} // namespace

ComparedRecords::ComparedRecords(std::vector<ComparedColumn> filled, std::size_t leftRecords,
                                 const Workers& workers)
    : columns(std::move(filled)), leftCount(leftRecords)
{
    TextPool distinct;
    std::string key;
    for (RecordIndex record = 0; record < size(); ++record) {
        key.assign(1, isLeft(record) ? 'l' : 'r');
        for (const ComparedColumn& column : columns)
            pack(key, column.valueOf[record]);
        distinctOf.push_back(distinct.add(key));
    }
    copies = Ragged<RecordIndex>::grouped(distinct.size(), [&](const auto& add) {
        for (RecordIndex record = 0; record < size(); ++record)
            add(distinctOf[record], record);
    });
    for (ComparedColumn& column : columns) {
        column.counts.resize(column.values.size());
        for (std::size_t each = 0; each < copies.size(); ++each)
            ++column.counts[column.valueOf[copies[each].front()]];
        countTrigrams(column, workers);
        weighTrigrams(column, workers);
        if (column.kind != ValueKind::Amount)
            continue;
        for (std::size_t value = 0; value < column.values.size(); ++value) {
            const double amount = parseNumber(column.values[value]).value_or(0);
            column.logAmounts.push_back(amount > 0 ? static_cast<float>(std::log(amount)) : NAN);
        }
    }
}

bool ComparedRecords::isBlank(RecordIndex record) const
{
    return std::ranges::all_of(columns, [&](const ComparedColumn& column) {
        return column.valueOf[record] == ComparedColumn::missing;
    });
}

double ComparedRecords::allPairs() const
{
    const auto left = static_cast<double>(leftCount);
    return isOneTable() ? left * (left - 1) / 2 : left * (static_cast<double>(size()) - left);
}

} // namespace lathe
