#include "engine/training/collapse_watch.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace lathe {
namespace {

constexpr std::int64_t stepsInAVerdict = 40;

Message collapseAdvice()
{
    return msg(
        "Start again with a lower training.learning_rate or another seed, and check that the "
        "labels belong to their rows.");
}

} // namespace

void CollapseWatch::addStep(std::int64_t step, double loss, const std::vector<double>& classWeights)
{
    if (step <= m_firstJudged || !std::isfinite(loss))
        return;
    m_loss += loss;
    m_classWeights.resize(classWeights.size());
    for (std::size_t i = 0; i < classWeights.size(); ++i)
        m_classWeights[i] += classWeights[i];
    if (++m_steps % stepsInAVerdict != 0)
        return;
    // The least loss that these rows can have from a model that does not read them.
    const double total = std::reduce(m_classWeights.begin(), m_classWeights.end());
    double constantLoss = 0;
    for (const double weight : std::exchange(m_classWeights, {}))
        constantLoss -= weight > 0 ? weight * std::log(weight / total) : 0;
    m_learnsNothing = std::exchange(m_loss, 0) > 0.99 * constantLoss && constantLoss > 0;
}

void CollapseWatch::addValidation(std::int64_t step, bool givesOneClass)
{
    m_givesOneClass = givesOneClass && step > m_firstJudged;
}

Message CollapseWatch::warning() const
{
    if (!m_givesOneClass && !m_learnsNothing)
        return {};
    return sentences({m_givesOneClass
                          ? msg("Training has collapsed to one class: every validation row gets "
                                "the same answer.")
                          : msg("Training may have collapsed to one class: its loss is no lower "
                                "than that of giving every row the same answer."),
                      collapseAdvice()});
}

Message CollapseWatch::aboutResult()
{
    return sentences({msg("The model has collapsed to one class: every validation row gets the "
                          "same answer."),
                      collapseAdvice()});
}

} // namespace lathe
