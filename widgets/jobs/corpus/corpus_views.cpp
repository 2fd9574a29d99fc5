#include "widgets/jobs/corpus/corpus_views.h"
#include "jobs/corpus/corpus_job.h"
#include "widgets/jobs/split_statistics_tab.h"

namespace lathe {
namespace {

QString describeDroppedLines(const Json& result)
{
    const std::map<std::string, QString> reasons{
        {"empty", SplitStatisticsTab::tr("%L1 empty")},
        {"duplicate", SplitStatisticsTab::tr("%L1 duplicates")},
        {"too_short", SplitStatisticsTab::tr("%L1 too short")},
        {"too_long", SplitStatisticsTab::tr("%L1 too long")},
        {"space_marker", SplitStatisticsTab::tr("%L1 with the character U+2581")}};
    QStringList dropped;
    const Json counts = result.value("dropped", Json::object());
    for (const auto& [reason, count] : counts.items()) {
        if (count.is_number() && count > 0 && reasons.contains(reason))
            dropped << reasons.at(reason).arg(count.get<qint64>());
    }
    return dropped.isEmpty() ? SplitStatisticsTab::tr("No line was dropped.")
                             : SplitStatisticsTab::tr(
                                   "Dropped: %1. The lines are in the run's output/dropped.jsonl.")
                                   .arg(dropped.join(", "));
}

} // namespace

JobViews corpusViews()
{
    return {CorpusJob::typeName, [](const std::shared_ptr<Workspace>& workspace) -> RunTab* {
                return new SplitStatisticsTab(workspace, describeDroppedLines);
            }};
}

} // namespace lathe
