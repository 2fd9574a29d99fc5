#include "jobs/step_plan.h"

#include "base/random.h"

#include <algorithm>
#include <numeric>

namespace lathe {

StepPlan::StepPlan(const TrainingOptions& options, std::int64_t rows, std::int64_t seed)
    : m_options(options), m_rows(rows), m_seed(seed),
      m_stepsPerEpoch(std::max<std::int64_t>(
          1, (rows + (options.dropLast ? 0 : options.batchSize - 1)) / options.batchSize)),
      m_totalSteps(options.maxSteps > 0 ? options.maxSteps : m_stepsPerEpoch * options.epochs)
{
}

double StepPlan::learningRate(std::int64_t step) const
{
    const auto total = static_cast<double>(m_totalSteps);
    const auto done = static_cast<double>(step - 1);
    const double warmup = std::floor(m_options.warmup * total);
    const double share = done < warmup ? done / warmup : (total - done) / (total - warmup);
    return m_options.learningRate.value() * share;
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
