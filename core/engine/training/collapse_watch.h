#pragma once

#include "base/message.h"

#include <vector>

namespace lathe {

/// Notices that training has collapsed: that the model gives every row the same answer.
class CollapseWatch {
public:
    /// Steps up to `firstJudged` are not judged, since every model starts out that way.
    explicit CollapseWatch(std::int64_t firstJudged) : m_firstJudged(firstJudged) {}

    /// `loss` is the batch's summed loss, and `classWeights` each class's weight in that sum.
    void addStep(std::int64_t step, double loss, const std::vector<double>& classWeights);
    void addValidation(std::int64_t step, bool givesOneClass);
    /// Empty while nothing is wrong.
    Message warning() const;

    /// The warning about a finished model.
    static Message aboutResult();

private:
    std::int64_t m_firstJudged;
    double m_loss = 0; ///< with m_classWeights, the sum over the steps since the last verdict
    std::vector<double> m_classWeights;
    std::int64_t m_steps = 0;
    bool m_learnsNothing = false;
    bool m_givesOneClass = false;
};

} // namespace lathe
