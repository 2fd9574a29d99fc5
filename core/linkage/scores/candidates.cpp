#include "linkage/scores/candidates.h"

namespace lathe {

Candidates Candidates::compared(const ComparedRecords& records, std::vector<RecordPair> sorted,
                                const Workers& workers)
{
    Candidates made{std::move(sorted), {}};
    const std::size_t columns = records.columns.size();
    made.comparisons.resize(made.size() * columns);
    const auto originalOf = [&](std::size_t pair) {
        const auto firstCopy = [&](RecordIndex record) {
            return records.copies[records.distinctOf[record]].front();
        };
        const RecordPair own = made.pairs[pair];
        const auto original = RecordPair::of(firstCopy(own.left), firstCopy(own.right));
        return original == own ? pair : made.find(original).value_or(pair);
    };
    workers.forEach(made.size(), [&](std::size_t pair) {
        if (originalOf(pair) != pair)
            return;
        for (std::size_t place = 0; place < columns; ++place) {
            const ComparedColumn& column = records.columns[place];
            made.comparisons[pair * columns + place] =
                compareValues(column, column.valueOf[made.pairs[pair].left],
                              column.valueOf[made.pairs[pair].right]);
        }
    });
    workers.forEach(made.size(), [&](std::size_t pair) {
        if (const std::size_t original = originalOf(pair); original != pair)
            std::ranges::copy(made.of(original), &made.comparisons[pair * columns]);
    });
    return made;
}

void Candidates::add(const ComparedRecords& records, std::vector<RecordPair> more,
                     const Workers& workers)
{
    std::erase_if(more, [&](RecordPair pair) { return find(pair).has_value(); });
    const Candidates added = compared(records, std::move(more), workers);
    const std::size_t columns = records.columns.size();
    std::size_t kept = size();
    pairs.reserve(kept + added.size());
    pairs.resize(kept + added.size());
    comparisons.reserve(size() * columns);
    comparisons.resize(size() * columns);
    // A merge from the end needs no second copy.
    for (std::size_t rest = added.size(); rest > 0;) {
        const bool movesKept = kept > 0 && added.pairs[rest - 1] < pairs[kept - 1];
        const Candidates& from = movesKept ? *this : added;
        const std::size_t place = --(movesKept ? kept : rest);
        pairs[kept + rest] = from.pairs[place];
        std::ranges::copy(from.of(place), &comparisons[(kept + rest) * columns]);
    }
}

std::optional<std::size_t> Candidates::find(RecordPair pair) const
{
    const auto found = std::lower_bound(pairs.begin(), pairs.end(), pair);
    if (found == pairs.end() || *found != pair)
        return std::nullopt;
    return found - pairs.begin();
}

} // namespace lathe
