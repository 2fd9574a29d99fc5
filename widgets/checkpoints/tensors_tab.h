#pragma once

#include "widgets/checkpoints/artifact_tab.h"
#include "widgets/common/value_table.h"
#include "widgets/plot/plot.h"

#include <QLineEdit>

namespace lathe {

/// Lists an artifact's tensors, with a histogram of the selected one. Shapes and dtypes show at
/// once; statistics follow from the background.
class TensorsTab : public ArtifactTab {
    Q_OBJECT

public:
    explicit TensorsTab(std::shared_ptr<Workspace> workspace);

private:
    void load() override;
    void fillTable(const std::vector<TensorStatistics>& statistics);
    void reportNonFinite(const std::vector<TensorStatistics>& statistics);
    void loadHistogram();

    QLineEdit* m_filter = makeFilter(tr("Filter tensors"), "tensorFilter");
    QLabel* m_summary = new ElidedLabel("muted");
    ValueTable* m_table = new ValueTable(tr("Tensors"), "tensors", {0});
    Plot* m_histogram = new Plot(tr("Histogram of the selected tensor"));
    Background m_counting;
};

} // namespace lathe
