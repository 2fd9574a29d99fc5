#pragma once

#include "logs/metric_history.h"
#include "stats/curves.h"
#include "workspace/api/curve_questions.h"

namespace lathe {

/// Thins one curve, again and again as it grows or is zoomed. It smooths only the new points.
class CurveThinner {
public:
    using Histories = std::vector<std::shared_ptr<const MetricHistory>>;

    /// `histories` are those of the view's runs. The curve is empty if none has the metric.
    ThinnedCurve thin(const Histories& histories, const CurveView& view);

private:
    void takeLines(const Histories& histories, const CurveView& view);

    Histories m_histories; ///< which the lines are from
    SharedList<double> m_x;
    std::vector<IndexedValues> m_lines; ///< one, or a band's mean, least and most
    std::array<Smoother, 3> m_smoothers;
};

} // namespace lathe
