#include "jobs/cross_encoder/pair_files.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/cells/cells.h"
#include "jobs/corrections.h"
#include "options/fingerprint.h"

#include <algorithm>

namespace lathe {

PairFileSummary preparePairFile(const std::string& key, PairReader& reader, PreparedJob& prepared,
                                const Progress& progress,
                                const std::function<void(const TextPair&)>& visit)
{
    return blaming(key, [&] {
        PairFileSummary summary = scanPairs(reader, progress, visit);
        const std::string name = reader.path().filename();
        CheckReport& report = prepared.report;
        report.rows.emplace_back(key.substr(key.find('.') + 1), summary.rows);
        report.addLayout(name, reader.layout());
        std::ranges::copy(reader.remarks().notes, std::back_inserter(report.notes));
        std::ranges::copy(reader.remarks().warnings, std::back_inserter(report.warnings));
        if (summary.emptySides * 2 > summary.rows &&
            reader.columns().table.rules == DataRules::Current)
            throw InputError(
                msg("%1 has %2, and in %3 of them one record is empty. Set data.left and "
                    "data.right to the columns with the text, or remove those rows.",
                    reader.path(), countOf(summary.rows, "row"), summary.emptySides),
                "data.left");
        if (summary.emptySides > 0)
            report.warnings.push_back(msg("%1 has %2 in which one record is empty.", name,
                                          countOf(summary.emptySides, "row")));
        if (key == "data.train" && summary.rows > 1)
            std::ranges::move(reader.columnWarnings(), std::back_inserter(report.warnings));
        prepared.fingerprint[key] = summary.hash;
        return summary;
    });
}

void rereadPairFile(const RunContext& run, const std::string& key, const PairColumns& columns,
                    Labels labels, const std::function<void(const TextPair&)>& visit)
{
    const Path file = run.job().value(key).get<std::string>();
    const Progress progress = run.cancellable();
    PairReader reader(file, columns, labels, nullptr, run.prepared().recordTables.get(), progress);
    correctPairs(reader, run.job(), key);
    requireUnchanged(file, scanPairs(reader, progress, visit).hash, run.fingerprint(), key);
}

void correctPairs(PairReader& reader, const Job& job, const std::string& key)
{
    std::map<std::int64_t, bool> labels;
    for (const auto& [row, label] : correctedLabels(job, key.substr(key.find('.') + 1))) {
        const std::optional<bool> flag = parseFlag(label);
        if (!flag)
            throw InputError(msg("%1 gives row %2 the label %3, which is not 1 or 0.",
                                 job.value(correctionsKey).get<std::string>(), row,
                                 inQuotes(label)),
                             correctionsKey);
        labels[row] = *flag;
    }
    reader.correct(std::move(labels));
}

DataForm pairForm(const PairColumns& columns)
{
    const bool ids = columns.joinsTables();
    return {columns.pairFileHints(),
            {{msg("Unused")},
             {ids ? msg("Left id") : msg("Left"), ids ? "data.left_id" : "data.left"},
             {ids ? msg("Right id") : msg("Right"), ids ? "data.right_id" : "data.right"},
             {msg("Label"), "data.label"}}};
}

} // namespace lathe
