#include "jobs/classifier/classifier_splits.h"

#include "base/numbers.h"
#include "data/datasets/classification/window_splits.h"
#include "data/datasets/splits.h"
#include "jobs/ancestry.h"

#include <algorithm>

namespace lathe {

SplitDrawer::SplitDrawer(const ClassifierJob& job, const ExampleSchema& schema,
                         ClassifierData::Split& train, const TrainedInputs& inherited,
                         CheckReport& report)
    : m_schema(schema), m_train(train), m_seed(job.run.seed),
      m_usesCurrentRules(job.run.rules == DataRules::Current), m_barred(inherited), m_report(report)
{
    if (schema.windows && !inherited.empty())
        m_barred =
            withWindowsNear(inherited, train.set, byTime() ? train.set.examples[0].length : 0);
}

InputError SplitDrawer::tooFewFor(const std::string& name) const
{
    if (!m_barred.empty())
        return nothingUnseen(m_train.file, "data." + name);
    if (byTime())
        return InputError(msg("%1 has too few different windows to set some aside for %2, with a "
                              "gap, and keep every class in training. Add rows, or give data.%3.",
                              m_train.file, splitTitle(name), name),
                          "data.train");
    if (m_schema.group)
        return InputError(msg("%1 has too few groups to set some aside for %2 and keep every class "
                              "in training. Add some, or give data.%3.",
                              m_train.file, splitTitle(name), name),
                          "data.train");
    return tooFewRowsFor(name, m_train.file);
}

ClassifierData::Split SplitDrawer::draw(const std::string& name, double fraction,
                                        double laterFraction)
{
    ExampleSet& set = m_train.set;
    const HoldoutRequest request{fraction, m_seed, laterFraction};
    std::vector<std::int32_t> groups(m_schema.group ? set.size() : 0);
    for (std::size_t i = 0; i < groups.size(); ++i)
        groups[i] = set.examples[i].group;
    const Holdout holdout =
        byTime() ? holdOutLatestWindows(set, request, m_barred)
                 : drawHoldout({set.labels(),
                                m_usesCurrentRules ? set.inputKeys() : std::vector<std::uint64_t>(),
                                groups},
                               request, m_barred);

    ClassifierData::Split part{name, m_train.file, m_train.layout, set.where(holdout.held, true)};
    std::vector<bool> stays(set.size());
    for (std::size_t i = 0; i < stays.size(); ++i)
        stays[i] = !holdout.held[i] && !holdout.dropped[i];
    set = set.where(stays, true);
    if (part.set.size() == 0 || set.size() == 0)
        throw tooFewFor(name);

    const std::string file = m_train.file.filename();
    const Message split = splitTitle(name);
    const auto exampleCount = [&](std::int64_t count) {
        return m_schema.windows ? countOf(count, "window") : countOf(count, "row");
    };
    const bool tooMany = static_cast<double>(part.set.size()) >
                         (2 * fraction + 0.1) * static_cast<double>(stays.size());
    (m_schema.group && tooMany ? m_report.warnings : m_report.notes)
        .push_back(m_schema.group
                       ? msg("The %1 split takes %2 of the %3 of %4, in whole groups.", split,
                             part.set.size(), exampleCount(std::ssize(stays)), file)
                       : msg("The %1 split takes %2 of the %3 of %4.", split, part.set.size(),
                             exampleCount(std::ssize(stays)), file));
    const std::int64_t dropped = std::ranges::count(holdout.dropped, true);
    if (byTime())
        m_report.notes.push_back(
            msg("The %1 split is cut by time. Leaving out %2 keeps it apart from training.", split,
                countOf(dropped, "window")));
    else if (dropped > 0)
        m_report.notes.push_back(
            msg("The %1 split leaves out %2 of its groups, whose inputs training has too.", split,
                exampleCount(dropped)));
    return part;
}

} // namespace lathe
