#pragma once

#include "widgets/runs/run_tab.h"

namespace lathe {

/// A run's resolved options as YAML, or an imported run's hyperparameters.
class OptionsTab : public RunTab {
    Q_OBJECT

public:
    explicit OptionsTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override { m_text->clear(); }
    void refresh() override;

    QPlainTextEdit* m_text = makeCodeView(tr("Options"), "options");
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
