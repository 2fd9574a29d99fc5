#pragma once

#include "widgets/runs/run_tab.h"

namespace lathe {

/// A run's resolved options as YAML, or an imported run's hyperparameters.
class OptionsTab : public RunTab {
    Q_OBJECT

public:
    explicit OptionsTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;
    void showEvent(QShowEvent* event) override;

    QPlainTextEdit* m_text = makeCodeView(tr("Options"), "options");
    std::optional<RunState> m_shownState; ///< a run's options change only when it is resumed
};

/// A run's log, followed as it grows.
class LogTab : public RunTab {
    Q_OBJECT

public:
    explicit LogTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;

    QPlainTextEdit* m_text = makeCodeView(tr("Log"), "log");
    std::uint64_t m_offset = 0;
};

} // namespace lathe
