#include "jobs/step_plan.h"

#include "base/random.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace lathe {

StepPlan::StepPlan(const TrainingOptions& options, std::int64_t rows, std::int64_t seed)
    : m_options(options), m_rows(rows), m_seed(seed),
      m_stepsPerEpoch(std::max<std::int64_t>(
          1, (rows + (options.dropLast ? 0 : options.batchSize - 1)) / options.batchSize)),
      m_totalSteps(options.maxSteps > 0 ? options.maxSteps : m_stepsPerEpoch * options.epochs)
{
}

std::int64_t StepPlan::warmupSteps() const
{
    const auto steps =
        static_cast<std::int64_t>(m_options.warmup * static_cast<double>(m_totalSteps));
    return m_options.schedule == "cosine" ? std::max<std::int64_t>(1, steps) : steps;
}

void StepPlan::describeIn(CheckReport& report) const
{
    report.steps = m_totalSteps;
    report.pace = {m_options.batchSize, std::min(m_rows, m_stepsPerEpoch * m_options.batchSize)};
}

double StepPlan::learningRate(std::int64_t step) const
{
    const auto total = static_cast<double>(m_totalSteps);
    const auto done = static_cast<double>(step - 1);
    const auto warmup = static_cast<double>(warmupSteps());
    const double peak = m_options.learningRate.value();
    if (m_options.schedule == "linear")
        return peak * (done < warmup ? done / warmup : (total - done) / (total - warmup));
    if (done < warmup)
        return peak * (done + 1) / warmup;
    return peak * 0.5 * (1 + std::cos(std::numbers::pi * (done - warmup) / (total - warmup)));
}

bool StepPlan::validatesAfter(std::int64_t step) const
{
    const std::int64_t every = m_options.validateEvery;
    return step == m_totalSteps || step % (every > 0 ? every : m_stepsPerEpoch) == 0;
}

std::vector<std::size_t> StepPlan::rowsOf(std::int64_t step)
{
    if (const std::int64_t epoch = (step - 1) / m_stepsPerEpoch; epoch != m_epoch) {
        m_epoch = epoch;
        m_order.resize(static_cast<std::size_t>(m_rows));
        std::iota(m_order.begin(), m_order.end(), 0);
        if (m_options.shuffle)
            Random{m_seed, DrawOrder, epoch}.shuffle(m_order);
    }
    const std::int64_t first = (step - 1) % m_stepsPerEpoch * m_options.batchSize;
    return {m_order.begin() + first,
            m_order.begin() + std::min(m_rows, first + m_options.batchSize)};
}

} // namespace lathe
