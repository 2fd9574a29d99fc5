#pragma once

#include "widgets/common/diff_view.h"
#include "widgets/common/value_table.h"
#include "widgets/plot/media_view.h"
#include "widgets/runs/run_tab.h"

namespace lathe {

// The tabs for what a run records beside its curves.

/// The images, texts and histograms that a script has logged.
class MediaTab : public RunTab {
    Q_OBJECT

public:
    explicit MediaTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override {}
    void refresh() override;

    MediaView* m_media = new MediaView;
};

/// The processor, memory and GPUs that the run has used, over time.
class SystemTab : public RunTab {
    Q_OBJECT

public:
    explicit SystemTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;
    void showLoad(const ReadSystemLoad::Answer& curves);
    static QString titleOf(const std::string& metric);

    QGridLayout* m_grid = new QGridLayout;
    std::map<std::string, Plot*> m_plots;
    QDeadlineTimer m_nextLook;
};

/// A script's commit, uncommitted changes, command, devices and packages.
class ProvenanceTab : public RunTab {
    Q_OBJECT

public:
    explicit ProvenanceTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;
    void showProvenance(const Json& provenance);

    QLabel* m_facts = makeParagraph();
    QPlainTextEdit* m_diff = makeDiffView(tr("Uncommitted changes"), "uncommitted");
    ValueTable* m_packages = new ValueTable(tr("Packages"), "packages", {0, 1});
    Json m_shown;
    std::optional<RunState> m_completeIn; ///< the state in which the shown record was complete
};

} // namespace lathe
