#include "data/datasets/split_audit.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/splits.h"

#include <algorithm>
#include <map>
#include <span>

namespace lathe {
namespace {

/// A row and the split that it is in.
struct RowInSplit {
    const AuditedSplit* split;
    const AuditedSplit::Row* row;

    auto fileOrder() const { return std::pair<const Path&, std::int64_t>(split->file, +row->line); }
    Message place() const { return split->placeOf(*row); }
};

/// One kind of problem: how many cases there are, and the two rows of the first.
struct Finding {
    std::int64_t count = 0;
    std::int64_t swapped = 0;
    std::optional<std::pair<RowInSplit, RowInSplit>> first;

    void add(const RowInSplit& row, const RowInSplit& other)
    {
        ++count;
        swapped += row.row->swapped != other.row->swapped ? 1 : 0;
        if (!first || row.fileOrder() < first->first.fileOrder())
            first = {row, other};
    }

    /// `what`, followed by how many cases have their sides swapped and where the first one is.
    Message withDetails(const Message& what) const
    {
        const auto& [row, other] = *first;
        const Message like = row.split->file == other.split->file
                                 ? other.split->layout.placeName(other.row->line)
                                 : other.place();
        const Message counted =
            swapped > 0 ? msg("%1, %2 with the sides swapped", what, swapped) : what;
        return count > 1 ? msg("%1 (first at %2, like %3)", counted, row.place(), like)
                         : msg("%1 (%2, like %3)", counted, row.place(), like);
    }
};

struct Findings {
    std::map<Path, Finding> duplicates;
    std::map<std::pair<const AuditedSplit*, const AuditedSplit*>, Finding> shared;
    Finding conflicts;

    /// Records the problems among `same`: rows with equal input, sorted by file and line.
    void add(std::span<const RowInSplit> same)
    {
        std::map<const AuditedSplit*, RowInSplit> firstInSplit;
        std::map<std::pair<Path, std::int32_t>, RowInSplit> firstInFile;
        for (const RowInSplit& each : same) {
            firstInSplit.emplace(each.split, each);
            const auto [first, added] =
                firstInFile.emplace(std::pair(each.split->file, +each.row->label), each);
            if (!added && first->second.row->line != each.row->line)
                duplicates[each.split->file].add(each, first->second);
        }
        for (const RowInSplit& each : same) {
            for (const auto& [split, first] : firstInSplit) {
                if (split < each.split)
                    shared[{each.split, split}].add(each, first);
            }
        }
        const auto other = std::ranges::find_if(
            same, [&](const RowInSplit& each) { return each.row->label != same[0].row->label; });
        if (other != same.end())
            conflicts.add(*other, same[0]);
    }
};

/// The inputs that several of the splits' `count` rows have. Only such rows need to be compared.
TrainedInputs repeatedInputs(const std::vector<AuditedSplit>& splits, std::size_t count)
{
    std::vector<std::uint64_t> inputs;
    inputs.reserve(count);
    for (const AuditedSplit& split : splits)
        std::ranges::transform(split.rows, std::back_inserter(inputs), &AuditedSplit::Row::input);
    std::ranges::sort(inputs);
    std::vector<std::uint64_t> repeated;
    for (std::size_t i = 1; i < inputs.size(); ++i) {
        if (inputs[i] == inputs[i - 1] && (repeated.empty() || repeated.back() != inputs[i]))
            repeated.push_back(inputs[i]);
    }
    return TrainedInputs(std::move(repeated));
}

Findings compareRows(const std::vector<AuditedSplit>& splits)
{
    std::size_t count = 0;
    for (const AuditedSplit& split : splits)
        count += split.rows.size();
    const TrainedInputs repeated = repeatedInputs(splits, count);
    std::vector<RowInSplit> all;
    all.reserve(count); // pages that stay unused take no memory
    for (const AuditedSplit& split : splits) {
        for (const AuditedSplit::Row& row : split.rows) {
            if (repeated.contains(row.input))
                all.push_back({&split, &row});
        }
    }
    std::ranges::sort(all, {}, [](const RowInSplit& each) { return each.row->input; });
    Findings findings;
    for (auto start = all.begin(); start != all.end();) {
        const auto end = std::find_if(start, all.end(), [&](const RowInSplit& each) {
            return each.row->input != start->row->input;
        });
        if (end - start > 1) {
            std::ranges::sort(start, end, {}, &RowInSplit::fileOrder);
            findings.add({start, end});
        }
        start = end;
    }
    return findings;
}

Message missingClassesWarning(const Message& split, const std::vector<std::string>& lacking,
                              bool isTraining)
{
    const Message names = quotedList(lacking);
    if (isTraining)
        return lacking.size() > 1
                   ? msg("The %1 split has no row of the classes %2, which the model cannot learn.",
                         split, names)
                   : msg("The %1 split has no row of the class %2, which the model cannot learn.",
                         split, names);
    return lacking.size() > 1 ? msg("The %1 split has no row of the classes %2, so its metrics "
                                    "cover only the others.",
                                    split, names)
                              : msg("The %1 split has no row of the class %2, so its metrics cover "
                                    "only the others.",
                                    split, names);
}

void warnOfMissingClasses(const std::vector<AuditedSplit>& splits,
                          const std::vector<std::string>& classes, std::vector<Message>& warnings)
{
    for (const AuditedSplit& split : splits) {
        const std::vector<std::int64_t> counts = split.classCounts(classes.size());
        std::vector<std::string> lacking;
        for (std::size_t i = 0; i < classes.size(); ++i) {
            if (counts[i] == 0)
                lacking.push_back(classes[i]);
        }
        if (!lacking.empty())
            warnings.push_back(
                missingClassesWarning(splitTitle(split.name), lacking, &split == splits.data()));
    }
}

} // namespace

Message AuditedSplit::placeOf(const Row& row) const
{
    return msg("%1, %2", file.filename(), layout.placeName(row.line));
}

std::vector<std::int64_t> AuditedSplit::classCounts(std::size_t classes) const
{
    std::vector<std::int64_t> counts(classes);
    for (const Row& row : rows)
        ++counts[row.label];
    return counts;
}

std::vector<Message> auditSplits(const std::vector<AuditedSplit>& splits,
                                 const std::vector<std::string>& classes)
{
    std::vector<Message> warnings;
    warnOfMissingClasses(splits, classes, warnings);
    const Findings findings = compareRows(splits);
    for (const auto& [file, found] : findings.duplicates)
        warnings.push_back(
            msg("%1.", found.withDetails(msg("%1 has %2", file.filename(),
                                             countOf(found.count, "duplicate row")))));
    for (const auto& [pair, found] : findings.shared)
        warnings.push_back(
            msg("%1, so its metrics may be too good.",
                found.withDetails(msg("The %1 split shares %2 with the %3 split",
                                      splitTitle(pair.first->name), countOf(found.count, "row"),
                                      splitTitle(pair.second->name)))));
    if (findings.conflicts.count > 0)
        warnings.push_back(msg("%1.", findings.conflicts.withDetails(
                                          msg("The data has %1 with two different labels",
                                              countOf(findings.conflicts.count, "input")))));
    return warnings;
}

} // namespace lathe
