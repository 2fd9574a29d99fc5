#pragma once

#include "widgets/checkpoints/artifact_tab.h"
#include "widgets/common/value_table.h"

#include <QTabWidget>

namespace lathe {

/// Compares two artifacts: which tensors changed, and where their sidecars differ.
class ArtifactComparison : public QWidget {
    Q_OBJECT

public:
    /// One of the two compared artifacts: its location and its display title.
    struct Side {
        std::string location;
        QString title;
    };

    explicit ArtifactComparison(std::shared_ptr<Workspace> workspace);

    void compare(const Side& first, const Side& second);

private:
    void showSidecars(const Artifact& first, const Artifact& second, const QStringList& titles);
    void showChanges(const std::vector<TensorChange>& changes);

    std::shared_ptr<Workspace> m_workspace;
    QLabel* m_title = new ElidedLabel("title");
    QLabel* m_summary = new ElidedLabel("muted");
    Banner* m_banner = new Banner("comparisonBanner");
    QTabWidget* m_tabs = new QTabWidget;
    ValueTable* m_changes = new ValueTable(tr("Tensor changes"), "tensorChanges", {0});
    ValueTable* m_differences =
        new ValueTable(tr("Sidecar differences"), "sidecarDifferences", {1, 2});
    Background m_work;
};

} // namespace lathe
