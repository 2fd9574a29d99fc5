#include "options/check_report.h"

#include <algorithm>
#include <cmath>

namespace lathe {

StepPace StepPace::spreading(std::int64_t rows, std::int64_t steps)
{
    return {std::max<std::int64_t>(1, (rows + steps - 1) / steps), std::max<std::int64_t>(1, rows)};
}

double StepPace::examplesAfter(double step) const
{
    const auto perStep = static_cast<double>(rowsPerStep);
    const auto perEpoch = static_cast<double>(rowsPerEpoch);
    const double stepsPerEpoch = std::ceil(perEpoch / perStep);
    return std::floor(step / stepsPerEpoch) * perEpoch + std::fmod(step, stepsPerEpoch) * perStep;
}

void CheckReport::addLayout(const std::string& fileName, const TableLayout& layout)
{
    notes.push_back(msg("%1: %2.", fileName, layout.describe()));
}

void CheckReport::addAudit(const std::vector<AuditedSplit>& splits,
                           const std::vector<std::string>& names)
{
    classes = names;
    for (const AuditedSplit& split : splits)
        classCounts.push_back(split.classCounts(names.size()));
    std::ranges::move(auditSplits(splits, names), std::back_inserter(warnings));
}

} // namespace lathe
