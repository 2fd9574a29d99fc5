#include "jobs/classifier/example_files.h"

#include "base/numbers.h"

#include <algorithm>
#include <numeric>

namespace lathe {

void noteReading(const ExampleReader& reader, const Path& file, std::size_t rows,
                 CheckReport& report)
{
    if (rows == 0)
        throw InputError(msg("%1 has no rows (read as %2).", file, reader.layout().describe()));
    report.addLayout(file.filename(), reader.layout());
    std::ranges::move(reader.warnings(), std::back_inserter(report.warnings));
}

ExampleSet windowsOf(const ExampleSet& rows, const ExampleSchema& schema, const Path& file,
                     DataRules rules, CheckReport& report)
{
    const WindowCut& cut = schema.windows.value();
    if (const std::int64_t repeats = schema.time ? repeatedTimes(rows) : 0; repeats > 0)
        report.warnings.push_back(schema.group
                                      ? msg("%1 has %2 with the time of another in its group.",
                                            file.filename(), countOf(repeats, "row"))
                                      : msg("%1 has %2 with the time of another. If they come from "
                                            "several sources, set data.group.",
                                            file.filename(), countOf(repeats, "row")));
    ExampleSet windows = cutWindows(rows, cut);
    if (windows.size() == 0)
        throw InputError(
            msg("%1 has no %2 in a row, of one group and without a pause, to fill a window.", file,
                countOf(cut.rows, "row")));
    const std::size_t unused = rows.size() - windows.frameCount();
    if (unused * 2 > rows.size() && cut.stride <= cut.rows && rules == DataRules::Current)
        throw InputError(
            msg("Only %1 of the %2 of %3 fit into windows of %4, of one group and without a pause. "
                "Train with a smaller data.window or a larger data.max_gap.",
                windows.frameCount(), countOf(std::ssize(rows.examples), "row"), file,
                countOf(cut.rows, "row")));
    const Message made = countOf(std::ssize(windows.examples), "window");
    const Message given = countOf(std::ssize(rows.examples), "row");
    (unused * 10 > rows.size() ? report.warnings : report.notes)
        .push_back(unused > 0 ? msg("%1 gives %2 from %3, of which %4 are in none.",
                                    file.filename(), made, given, unused)
                              : msg("%1 gives %2 from %3.", file.filename(), made, given));
    return windows;
}

std::string forEachPart(const ExampleFile& file, const ExampleSchema& schema, std::size_t partRows,
                        CheckReport& report, const Progress& progress,
                        const std::function<void(const ExampleSet&, const std::string&)>& visit)
{
    Hasher all;
    const auto take = [&](const ExampleSet& part) {
        Hasher hasher;
        part.addTo(hasher);
        const std::string hash = hasher.finish();
        all.add(hash);
        visit(part, hash);
    };
    ExampleReader reader(file, schema);
    if (!schema.windows) {
        std::size_t rows = 0;
        for (ExampleSet part; (part = reader.read(partRows, progress)).size() > 0;
             rows += part.size())
            take(part);
        noteReading(reader, file.path, rows, report);
        return all.finish();
    }
    ExampleSet set = reader.read(allRows, progress);
    noteReading(reader, file.path, set.size(), report);
    set = windowsOf(set, schema, file.path, file.hints.rules, report);
    for (std::size_t first = 0; first < set.size(); first += partRows) {
        std::vector<std::size_t> indices(std::min(partRows, set.size() - first));
        std::iota(indices.begin(), indices.end(), first);
        take(set.subset(indices));
    }
    return all.finish();
}

} // namespace lathe
